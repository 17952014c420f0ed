import { Stack } from "@mantine/core";
import {
  Area,
  AreaChart,
  CartesianGrid,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { AXIS, FRAME, SCORE_AXIS, TIP } from "../shared/chartLook";
import { Empty } from "../shared/Empty";
import { count, dollars, percent, whole } from "../shared/format";
import { Panel } from "../shared/Page";
import { ranked } from "./candidates";
import { CandidateTable, type RunProps } from "./Leaderboard";
import type { Run } from "./queries";

export function ProgressChart({ run }: { run: Run }) {
  return (
    <Panel
      title="Score against spend"
      about="The best prompt's estimated search score, by calls made. More rows can lower it."
    >
      {run.history.length ? (
        <AreaChart {...FRAME} height={250} data={run.history} title="Score against calls">
          <CartesianGrid stroke="var(--line)" vertical={false} />
          <XAxis {...AXIS} dataKey="calls" tickFormatter={whole} allowDecimals={false} />
          <YAxis {...SCORE_AXIS} />
          <Tooltip
            {...TIP}
            labelFormatter={(calls) => `After ${count(Number(calls), "call")}`}
            formatter={(score, _name, { payload }) => [
              percent(Number(score)),
              `Candidate ${payload.best_id}`,
            ]}
          />
          <Area
            type="stepAfter"
            dataKey="score"
            stroke="var(--accent)"
            strokeWidth={2}
            fill="var(--accent)"
            fillOpacity={0.1}
            dot={run.history.length < 3}
            isAnimationActive={false}
          />
        </AreaChart>
      ) : (
        <Empty title="No score yet" text="The line starts once the first rows are scored." />
      )}
    </Panel>
  );
}

export function CostFront({ run, onOpen }: RunProps) {
  const priced = Boolean(run.candidates[0]?.cost);
  const format = priced ? dollars : whole;
  const front = run.cost_front.flatMap((id) => run.candidates[id] ?? []);
  const rest = ranked(run).filter(
    (candidate) => candidate.score != null && !front.includes(candidate),
  );
  const open = (point: { payload?: { id: number } }) => point.payload && onOpen(point.payload.id);
  return (
    <Stack gap="xs">
      <span className="caption">
        Search score against {priced ? "dollars" : "tokens"} for a row. The joined diamonds are the
        front: well-tested candidates that no cheaper one matches. Any of them can be promoted.
      </span>
      <ScatterChart {...FRAME} height={260} title="Score against cost">
        <CartesianGrid stroke="var(--line)" vertical={false} />
        <XAxis
          {...AXIS}
          dataKey={priced ? "cost" : "tokens"}
          name={priced ? "Cost" : "Tokens"}
          tickFormatter={format}
        />
        <YAxis {...SCORE_AXIS} />
        <Tooltip
          {...TIP}
          formatter={(value, name) => (name === "Score" ? percent : format)(Number(value))}
        />
        <Scatter
          data={rest}
          fill="var(--mantine-color-dimmed)"
          fillOpacity={0.35}
          cursor="pointer"
          onClick={open}
          isAnimationActive={false}
        />
        <Scatter
          data={front}
          fill="var(--accent)"
          shape="diamond"
          line
          cursor="pointer"
          onClick={open}
          isAnimationActive={false}
        />
      </ScatterChart>
      {front.length > 0 && <CandidateTable run={run} candidates={front} onOpen={onOpen} />}
    </Stack>
  );
}
