import { Button, Group, Stack, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useState } from "react";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { useDataset } from "../datasets/queries";
import { Empty } from "../shared/Empty";
import { count, whole } from "../shared/format";
import type { Suspect } from "./queries";
import { SuspectRow } from "./SuspectRow";

/** By position, the answers that were settled since the list was fetched. */
export type Rulings = Record<number, string | undefined>;

interface Props {
  found: Api<"Suspects">;
  rulings: Rulings;
  onRuled: (position: number, answer: string | undefined) => void;
  onLookAgain: () => void;
}

export function Suspects({ found, rulings, onRuled, onLookAgain }: Props) {
  const { id, roles } = useDataset();
  const { rows, total, kept, versions, labels } = found;
  const isOpen = ({ position }: Suspect) => rulings[position] === undefined;
  const [at, setAt] = useState(() => Math.max(0, rows.findIndex(isOpen)));
  const send = useChange(({ position, ...body }: Api<"Ruling"> & { position: number }) =>
    ask(
      api.PUT("/api/datasets/{dataset_id}/suspects/{position}", {
        params: { path: { dataset_id: id, position } },
        body,
      }),
    ),
  );
  useHotkeys([
    ["ArrowDown", () => setAt(Math.min(at + 1, rows.length - 1))],
    ["ArrowUp", () => setAt(Math.max(at - 1, 0))],
  ]);

  /** It shows at once, so that the next key is for the next row, and goes back if it is refused. */
  function change({ position, expected }: Suspect, answer: string | undefined) {
    const before = rulings[position];
    onRuled(position, answer);
    const ruling = { seen: before ?? expected, answer: answer ?? expected };
    send
      .mutateAsync({ position, ...ruling, final: answer !== undefined })
      .catch(() => onRuled(position, before));
  }

  if (!roles.expected) {
    return (
      <Empty
        title="There are no expected answers to check"
        text="Once a column holds the right answers, those that look wrong are listed here."
      />
    );
  }
  const sources = `${versions.length ? `the outputs of ${versions.join(", ")}, ` : ""}${labels.length ? "similar rows and " : ""}duplicates`;
  const others = kept ? ` ${whole(kept)} that you kept ${kept > 1 ? "are" : "is"} left out.` : "";
  if (!total) {
    return (
      <Empty
        title="No expected answer looks wrong"
        text={`Checked against ${sources}. Each further version that you run is one more witness.${others}`}
      />
    );
  }
  return (
    <Stack gap="sm">
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Text c="dimmed">
          {total > rows.length ? `The ${rows.length} most doubtful of ` : ""}
          {count(total, "expected answer")} that {sources} contradict.{others}
        </Text>
        <Button
          flex="none"
          variant={rows.some(isOpen) ? "default" : "filled"}
          disabled={send.isPending}
          onClick={onLookAgain}
        >
          Look again
        </Button>
      </Group>
      <ul className="panel suspects">
        {rows.map((suspect, index) => (
          <SuspectRow
            key={suspect.position}
            suspect={suspect}
            labels={labels}
            ruled={rulings[suspect.position]}
            current={index === at}
            onChoose={() => setAt(index)}
            onRule={(answer) => {
              change(suspect, answer);
              const next = rows.findIndex((other, place) => place > index && isOpen(other));
              if (next >= 0) setAt(next);
            }}
            onUndo={() => {
              change(suspect, undefined);
              setAt(index);
            }}
          />
        ))}
      </ul>
    </Stack>
  );
}
