import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";

/** Folded away until asked for. What is inside is not rendered, or fetched, before that. */
export function Fold({
  label,
  open = false,
  children,
}: {
  label: string;
  open?: boolean;
  children: ReactNode;
}) {
  const [opened, setOpened] = useState(open);
  return (
    <details
      className="fold"
      open={opened}
      onToggle={(event) =>
        event.target === event.currentTarget && setOpened(event.currentTarget.open)
      }
    >
      <summary>{label}</summary>
      {opened && (
        <Stack gap="xs" pt={4} pb="xs">
          {children}
        </Stack>
      )}
    </details>
  );
}
