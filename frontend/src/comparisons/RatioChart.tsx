import { Legend, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from "recharts";
import type { Api } from "../api/client";
import { AXIS, FRAME, TIP } from "../shared/chartLook";
import { whole } from "../shared/format";
import { Panel } from "../shared/Page";
import type { Comparison } from "./queries";

const FEWEST_TRIALS_SHOWN = 20;
const LINE = {
  strokeWidth: 2,
  dot: false,
  legendType: "plainline",
  isAnimationActive: false,
} as const;
const QUIET = "var(--mantine-color-dimmed)";

export function RatioChart({ view, chart }: { view: Comparison; chart: Api<"Chart"> }) {
  const { upper, lower } = chart;
  const trials = chart.points.at(-1)?.trial ?? 0;
  const margin = (upper - lower) / 7;
  const bound = (y: number, value: string, position: "insideBottomLeft" | "insideTopLeft") => (
    <ReferenceLine
      y={y}
      stroke={QUIET}
      strokeDasharray="6 4"
      label={{ value, position, fill: QUIET }}
    />
  );
  return (
    <Panel
      title="Evidence, trial by trial"
      about="The log likelihood ratio that each side is the better one. A trial is a row that is won or lost."
    >
      <LineChart {...FRAME} height={260} data={chart.points} title="Likelihood ratio by trial">
        <XAxis
          {...AXIS}
          dataKey="trial"
          domain={[0, Math.max(trials, FEWEST_TRIALS_SHOWN)]}
          allowDecimals={false}
          tickFormatter={whole}
        />
        <YAxis
          {...AXIS}
          width={40}
          domain={[lower - margin, upper + margin]}
          ticks={[lower, 0, upper]}
          tickFormatter={(ratio: number) => ratio.toFixed(1)}
        />
        <ReferenceLine y={0} stroke="var(--line)" />
        {bound(upper, "A line that reaches this is the verdict", "insideBottomLeft")}
        {bound(lower, "A line that touches this is out", "insideTopLeft")}
        <Tooltip
          {...TIP}
          labelFormatter={(trial) => `Trial ${whole(Number(trial))}`}
          formatter={(ratio) => Number(ratio).toFixed(2)}
        />
        <Legend labelStyle={TIP.itemStyle} />
        <Line
          {...LINE}
          dataKey="better"
          name={`${view.challenger.name} is better`}
          stroke="var(--accent)"
        />
        <Line
          {...LINE}
          dataKey="worse"
          name={`${view.baseline.name} is better`}
          stroke="var(--warn)"
          strokeDasharray="2 3"
        />
      </LineChart>
    </Panel>
  );
}
