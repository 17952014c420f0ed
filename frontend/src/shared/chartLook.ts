/** Props that give every Recharts chart the page's look. */

export const AXIS = {
  type: "number",
  stroke: "var(--line)",
  tick: { fill: "var(--mantine-color-dimmed)" },
  tickLine: false,
} as const;

export const TIP = {
  isAnimationActive: false,
  contentStyle: {
    background: "var(--mantine-color-body)",
    borderColor: "var(--line)",
    borderRadius: 6,
  },
  itemStyle: { color: "var(--mantine-color-text)" },
};

export const FRAME = {
  responsive: true,
  style: { fontSize: 12 },
  width: "100%",
  margin: { top: 8, right: 16, bottom: 0, left: 0 },
} as const;

export const SCORE_AXIS = {
  ...AXIS,
  dataKey: "score",
  name: "Score",
  width: 44,
  domain: [0, 1],
  tickFormatter: (score: number) => `${Math.round(100 * score)}%`,
};
