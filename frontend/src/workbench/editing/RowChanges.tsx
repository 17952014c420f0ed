import { untagged } from "../../shared/files";
import "./editing.css";
import { Stack, Text } from "@mantine/core";
import type { Api } from "../../api/client";
import { useDataset } from "../../datasets/queries";
import { Chip } from "../../shared/Chip";
import { WordDiff } from "../../shared/DiffView";
import { count } from "../../shared/format";

type Change = Api<"RowChange">;

export const KINDS = {
  changed: { name: "Changed", tone: "warn" },
  added: { name: "New", tone: "good" },
  restored: { name: "Restored", tone: "good" },
  deleted: { name: "Removed", tone: "bad" },
} as const;

export const kinds = Object.keys(KINDS) as Change["kind"][];

function Line({ change: { kind, position, input, cells } }: { change: Change }) {
  const { inputs = [] } = useDataset().roles;
  const shown = kind === "changed" ? cells : cells.filter(({ column }) => !inputs.includes(column));
  return (
    <li>
      <div>
        <Chip tone={KINDS[kind].tone}>{KINDS[kind].name}</Chip>
        {position && <div className="caption">Row {position}</div>}
      </div>
      <div className="prose">{untagged(input)}</div>
      <div>
        {shown.map(({ column, before, after }) => (
          <div key={column} className="prose">
            <span className="caption">{column} </span>
            {kind === "changed" ? (
              <WordDiff before={untagged(before)} after={untagged(after)} />
            ) : (
              untagged(before || after)
            )}
            {kind === "changed" && untagged(before) === untagged(after) && (
              <span className="caption"> is another file now</span>
            )}
          </div>
        ))}
      </div>
    </li>
  );
}

/** The first rows of each kind, and how many more there are. */
export function RowChanges({ of }: { of: Api<"UpdatePreview"> | Api<"RevisionDetail"> }) {
  const more = kinds.reduce((sum, kind) => sum + of[kind], 0) - of.rows.length;
  const rows = kinds.flatMap((kind) => of.rows.filter((row) => row.kind === kind));
  if (!rows.length) return null;
  return (
    <Stack gap={6}>
      <ul className="row-changes" aria-label="Changed rows">
        {rows.map((change, place) => (
          <Line key={change.position ?? `new ${place}`} change={change} />
        ))}
      </ul>
      {more > 0 && (
        <Text size="xs" c="dimmed">
          And {count(more, "more row")}.
        </Text>
      )}
    </Stack>
  );
}
