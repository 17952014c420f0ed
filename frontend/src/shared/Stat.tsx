import { Text } from "@mantine/core";
import type { ReactNode } from "react";

export function Stat({
  label,
  note,
  children,
}: {
  label: string;
  note?: string;
  children: ReactNode;
}) {
  return (
    <div>
      <div className="caption">{label}</div>
      <Text component="div" fz={{ base: "lg", sm: "xl" }} fw={600} lh={1.35}>
        {children}
      </Text>
      {note && <div className="caption">{note}</div>}
    </div>
  );
}
