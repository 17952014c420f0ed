import {
  CartesianGrid,
  ErrorBar,
  LabelList,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { AXIS, FRAME, SCORE_AXIS, TIP } from "../shared/chartLook";
import { dollars, percent } from "../shared/format";
import type { Cell } from "./queries";

const MOST_LABELS = 12;

function pointsOf(cells: Cell[]) {
  return cells
    .flatMap(({ cost, score, interval, ...cell }) =>
      cost == null || score == null || !interval || cell.is_partial
        ? []
        : {
            ...cell,
            cost: 1000 * cost,
            score,
            reach: interval.map((end) => Math.abs(end - score)),
          },
    )
    .sort((a, b) => a.cost - b.cost);
}

/** Prices differ by factors, so the axis has a step for each power of ten, unless one is free. */
function costScale(costs: number[]) {
  if (costs.includes(0)) return {};
  const low = Math.floor(Math.log10(Math.min(...costs) / 1.3));
  const high = Math.ceil(Math.log10(Math.max(...costs) * 1.3));
  const ticks = Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step));
  return { scale: "log" as const, domain: [10 ** low, 10 ** high], ticks };
}

export function CostChart({ cells }: { cells: Cell[] }) {
  const points = pointsOf(cells);
  if (!points.length) return null;
  return (
    <div>
      <ScatterChart
        {...FRAME}
        height={240}
        margin={{ ...FRAME.margin, right: 28 }}
        title="Quality against cost"
      >
        <CartesianGrid stroke="var(--line)" vertical={false} />
        <XAxis
          {...AXIS}
          {...costScale(points.map(({ cost }) => cost))}
          dataKey="cost"
          name="1,000 calls"
          tickFormatter={dollars}
        />
        <YAxis {...SCORE_AXIS} />
        <Tooltip
          {...TIP}
          formatter={(value, name, { payload }) =>
            name === "Score"
              ? [percent(Number(value)), `${payload.version}, ${payload.model.name}`]
              : dollars(Number(value))
          }
        />
        {[false, true].map((isFront) => {
          const colour = isFront ? "var(--accent)" : "var(--mantine-color-dimmed)";
          return (
            <Scatter
              key={colour}
              data={points.filter(({ on_front }) => on_front === isFront)}
              fill={colour}
              shape={isFront ? "diamond" : "circle"}
              line={isFront && { strokeDasharray: "3 3" }}
              isAnimationActive={false}
            >
              <ErrorBar
                dataKey="reach"
                direction="y"
                width={3}
                stroke={colour}
                isAnimationActive={false}
              />
              {(isFront || points.length <= MOST_LABELS) && (
                <LabelList dataKey="version" position="right" fill="var(--mantine-color-text)" />
              )}
            </Scatter>
          );
        })}
      </ScatterChart>
      <span className="caption">
        Score against dollars for 1,000 calls, with 95% intervals. No cheaper version scores as high
        as a diamond.
      </span>
    </div>
  );
}
