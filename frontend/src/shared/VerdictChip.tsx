import { inWords } from "../api/fieldNames";
import type { Tone } from "./Chip";
import { Chip } from "./Chip";

export const VERDICTS = {
  better: { label: "Better", tone: "good" },
  no_worse: { label: "No worse", tone: "good" },
  worse: { label: "Worse", tone: "warn" },
  not_established: { label: "Not established", tone: "plain" },
} as const;

const LOOKS: Record<string, { label: string; tone: Tone }> = VERDICTS;

/** `by` names who gave it, where that is not the evaluators. */
export function VerdictChip({ verdict, by }: { verdict: string | null | undefined; by?: string }) {
  if (!verdict) return null;
  const { label, tone } = LOOKS[verdict] ?? { label: inWords(verdict), tone: "plain" };
  return <Chip tone={tone}>{by ? `${by}: ${label}` : label}</Chip>;
}
