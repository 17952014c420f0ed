import { Group } from "@mantine/core";
import { CircleAlert, CircleDashed, Clock, Play, RotateCw, Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { inScreenWords } from "../api/fieldNames";
import { ScoreChip, WeightedScore } from "../evaluators/Grade";
import { Labels } from "../labels/Labels";
import type { Cell } from "../runs/queries";
import { useRun } from "../runs/RunButton";
import { Chip } from "../shared/Chip";
import { WordDiff } from "../shared/DiffView";
import { IconButton } from "../shared/IconButton";
import { InlineText } from "../shared/Structured";

const STATUSES = {
  not_run: <Chip icon={<CircleDashed />}>Not run</Chip>,
  running: <Chip icon={<Clock />}>Running</Chip>,
  failed: (
    <Chip tone="bad" icon={<CircleAlert />}>
      Failed
    </Chip>
  ),
  cut_off: (
    <Chip tone="warn" icon={<Scissors />}>
      Cut off
    </Chip>
  ),
  done: null,
};

/** A click opens the row, unless it ends a selection of text. */
export function TextThatOpens({ onOpen, children }: { onOpen: () => void; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: the row's own button serves the keyboard
    <div className="cell-text" onClick={() => getSelection()?.isCollapsed !== false && onOpen()}>
      {children}
    </div>
  );
}

interface Props {
  cell: Cell;
  versionId: number;
  position: number;
  /** The baseline's text, when the difference from it is wanted. */
  before?: string;
  onOpen: () => void;
}

export function OutputCell({ cell, versionId, position, before, onOpen }: Props) {
  const run = useRun();
  const answered = cell.status === "done" || cell.status === "cut_off";
  const action = cell.status !== "running" && (
    <IconButton
      className="on-hover"
      size={24}
      label={answered ? "Generate again" : "Run this row"}
      loading={run.isPending}
      onClick={() =>
        run.mutate({ version: { id: versionId }, positions: [position], regenerate: answered })
      }
    >
      {answered ? <RotateCw /> : <Play />}
    </IconButton>
  );
  const status =
    cell.status !== "done" && cell.score === 0 ? (
      <>
        {STATUSES[cell.status]}
        <Chip title="The prompt can have caused this failure, so it counts against it">
          Scores 0
        </Chip>
      </>
    ) : (
      STATUSES[cell.status]
    );
  return (
    <div role="cell">
      <TextThatOpens onOpen={onOpen}>
        <div className="prose clamped">
          {answered && before !== undefined ? (
            <WordDiff before={before} after={cell.text} />
          ) : (
            <InlineText text={cell.text} />
          )}
          {cell.shortened && "… (open the row for the rest)"}
        </div>
        {cell.error && <div className="prose clamped caption">{inScreenWords(cell.error)}</div>}
      </TextThatOpens>
      {answered && cell.output_id ? (
        <Labels
          key={cell.output_id}
          outputId={cell.output_id}
          labels={cell.labels}
          actions={action}
        >
          {status}

          <WeightedScore output={cell} />
          {cell.scores.map((score) => (
            <ScoreChip key={score.evaluator_id} score={score} />
          ))}
        </Labels>
      ) : (
        <Group justify="space-between" mih={24}>
          <Group gap={4}>{status}</Group>
          {action}
        </Group>
      )}
    </div>
  );
}
