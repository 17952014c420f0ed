import { Stack } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { useFaultWithin } from "./Faults";

interface Props {
  label: string;
  open?: boolean;
  /** The keys of the fields inside. It opens when one of them is at fault. */
  fields?: readonly string[];
  children: ReactNode;
}

/** Folded away until asked for. What is inside is not rendered, or fetched, before that. */
export function Fold({ label, open = false, fields = [], children }: Props) {
  const [opened, setOpened] = useState(open);
  const faulty = useFaultWithin(fields)?.key;
  useEffect(() => {
    if (faulty) setOpened(true);
  }, [faulty]);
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
