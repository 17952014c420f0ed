import { Group } from "@mantine/core";
import { CircleAlert, CircleDashed, Clock, Play, RotateCw, Scissors } from "lucide-react";
import type { ReactNode } from "react";
import type { Api } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { ScoreChip, WeightedScore } from "../evaluators/ScoreChip";
import { Labels } from "../labels/Labels";
import type { Cell } from "../runs/queries";
import { useRun } from "../runs/RunButton";
import { Chip } from "../shared/Chip";
import { WordDiff } from "../shared/DiffView";
import { percent } from "../shared/format";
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

/** The cell shows the first of several outputs, whose own marks would not speak for the row. */
function Tally({ tally: { outputs, scored, passed, score } }: { tally: Api<"Tally"> }) {
  return (
    <>
      <Chip
        tone={passed === outputs ? "good" : passed ? "warn" : "bad"}
        title="This is the first output. Open the row for all of them"
      >
        {passed} of {outputs} passed{scored < outputs && `, ${outputs - scored} unscored`}
      </Chip>
      <Chip title="The mean of the row's outputs">Score {percent(score)}</Chip>
    </>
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
          {cell.tally?.scored ? (
            <Tally tally={cell.tally} />
          ) : (
            <>
              <WeightedScore output={cell} />
              {cell.scores.map((score) => (
                <ScoreChip key={score.evaluator_id} score={score} />
              ))}
            </>
          )}
        </Labels>
      ) : (
        <Group justify="space-between" mih={24}>
          <Group gap={4}>
            {status}
            {cell.tally?.scored ? <Tally tally={cell.tally} /> : null}
          </Group>
          {action}
        </Group>
      )}
    </div>
  );
}
