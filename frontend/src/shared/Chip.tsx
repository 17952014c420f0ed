import type { ReactNode } from "react";

export type Tone = "good" | "bad" | "warn" | "plain";

interface Props {
  tone?: Tone;
  icon?: ReactNode;
  title?: string;
  children: ReactNode;
}

export function Chip({ tone = "plain", icon, title, children }: Props) {
  return (
    <span className="chip" data-tone={tone} title={title}>
      {icon}
      <span>{children}</span>
    </span>
  );
}
