type Measure = number | null | undefined;

const NONE = "–";

export const whole = (n: Measure) => (n == null ? NONE : Math.round(n).toLocaleString("en"));

export const count = (n: number, noun: string) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;

// Halves go to the even digit as in Python, so that 53 of 80 reads the same here as in a report.
const TENTHS = new Intl.NumberFormat("en", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  roundingMode: "halfEven",
});

export const percent = (score: Measure) =>
  score == null ? NONE : `${TENTHS.format(100 * score)}%`;

/** A difference between two 0-1 scores, in signed percentage points. */
export const points = (difference: number) =>
  `${difference < 0 ? "−" : "+"}${TENTHS.format(Math.abs(100 * difference))}`;

export function dollars(amount: Measure) {
  if (amount == null) return "unknown";
  const digits =
    amount === 0 || amount >= 0.1
      ? { minimumFractionDigits: 2, maximumFractionDigits: 2 }
      : { maximumSignificantDigits: 2 };
  return `$${amount.toLocaleString("en", digits)}`;
}

export function duration(seconds: Measure) {
  if (seconds == null) return NONE;
  if (seconds < 1) return `${Math.round(1000 * seconds)} ms`;
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const when = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export { inWords } from "../api/fieldNames";

/** One call costs too little to read. */
export const perThousand = (cost: Measure) => dollars(cost == null ? null : 1000 * cost);
