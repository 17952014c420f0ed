import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { inScreenWords } from "../api/fieldNames";
import type { Tone } from "./Chip";

const ICONS = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, plain: Info };

interface Props {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "plain", action, children }: Props) {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="prose">
        {typeof children === "string" ? inScreenWords(children) : children}
      </div>
      {action}
    </div>
  );
}

/** The server's sentence on what went wrong, or nothing. */
export function ErrorNotice({ error }: { error: Error | string | null | undefined }) {
  return error ? (
    <Notice tone="bad">{typeof error === "string" ? error : error.message}</Notice>
  ) : null;
}
