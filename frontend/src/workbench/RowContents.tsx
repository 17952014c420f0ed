import { Divider, SimpleGrid, Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { Api } from "../api/client";
import { useDataset } from "../datasets/queries";
import { ROLE_NAMES, roleOf } from "../datasets/roles";
import { LabelLine } from "../labels/LabelLine";
import { Labels } from "../labels/Labels";
import { OutputDetails } from "../runs/OutputDetails";
import type { Summary } from "../runs/queries";
import { CellBlock, Messages } from "../shared/Chat";
import { Fold } from "../shared/Fold";
import { Notice } from "../shared/Notice";
import { StructuredBlock } from "../shared/Structured";
import { Revisions } from "./editing/Revisions";
import { RestoreButton } from "./editing/RowEditor";

interface ColumnProps {
  name?: string;
  detail: Api<"VersionDetail">;
  takesLabels: boolean;
}

function VersionColumn({ name, detail, takesLabels }: ColumnProps) {
  const chatted = detail.outputs.some(({ chat }) => chat);
  return (
    <Stack gap="xs" className="panel" p="sm">
      <Title order={3}>{name}</Title>
      {detail.outputs.map((output) => (
        <Stack key={`${output.repeat}:${output.output_id}`} gap={6}>
          {detail.outputs.length > 1 && (
            <Divider label={`Output ${output.repeat + 1} of ${detail.outputs.length}`} />
          )}
          <OutputDetails output={output} />
          {takesLabels && output.output_id && output.status !== "failed" && (
            <Labels outputId={output.output_id} labels={output.labels} />
          )}
        </Stack>
      ))}
      {detail.messages.length > 0 && (
        <Fold label={chatted ? "Messages of the first call" : "Messages sent"} open={!chatted}>
          <Messages messages={detail.messages} />
        </Fold>
      )}
    </Stack>
  );
}

function Cells({ row }: { row: Api<"RowDetail"> }) {
  const { roles } = useDataset();
  const cells = Object.entries(row.cells).map(([column, text]) => ({
    column,
    text,
    role: roleOf(roles, column),
  }));
  const main = cells.filter(
    ({ column, role }) => roles.inputs?.includes(column) || role === "expected",
  );
  const rest = cells.filter((cell) => !main.includes(cell));
  return (
    <>
      {main.map(({ column, text, role }) => {
        const label = column === role ? ROLE_NAMES[role] : `${ROLE_NAMES[role]}: ${column}`;
        return (
          <CellBlock
            key={column}
            label={label}
            text={text}
            isConversation={column === roles.conversation}
          />
        );
      })}
      {rest.length > 0 && (
        <Fold label="Other columns">
          {rest.map(({ column, text }) => (
            <CellBlock key={column} label={column} text={text} />
          ))}
        </Fold>
      )}
    </>
  );
}

interface ContentsProps {
  row: Api<"RowDetail">;
  summaries: Summary[];
  /** Takes the place of the row's cells. */
  editor?: ReactNode;
}

export function RowContents({ row, summaries, editor }: ContentsProps) {
  return (
    <Stack gap="sm" className="row-details">
      {row.is_deleted && (
        <Notice tone="warn" action={<RestoreButton position={row.position} />}>
          This row is deleted, and counts nowhere. Its outputs and labels come back with it.
        </Notice>
      )}
      {editor || <Cells row={row} />}
      {(row.is_deleted || row.edited.length > 0) && (
        <Fold label="Changes to this row">
          <Revisions position={row.position} />
        </Fold>
      )}
      <SimpleGrid cols={{ base: 1, xs: Math.min(row.versions.length, 2) || 1 }} spacing="sm">
        {row.versions.map((detail) => (
          <VersionColumn
            key={detail.version_id}
            detail={detail}
            takesLabels={!row.is_deleted}
            name={summaries.find((one) => one.version_id === detail.version_id)?.name}
          />
        ))}
      </SimpleGrid>
      {row.other_labels.length > 0 && (
        <Title order={3}>
          {row.is_deleted ? "Its labels" : "Labels on other outputs for this row"}
          {!row.is_deleted && row.edited.length > 0 && ", or on its earlier inputs"}
        </Title>
      )}
      {row.other_labels.map((label) => (
        <Stack key={label.id} gap={4}>
          <StructuredBlock label="The output that was labelled" text={label.output_text} />
          <LabelLine label={label} />
        </Stack>
      ))}
    </Stack>
  );
}
