import { Check, CircleAlert, History, X } from "lucide-react";
import type { Api } from "../api/client";
import { Chip } from "../shared/Chip";
import { percent } from "../shared/format";

function onScale(value: number, scale: number[] | null) {
  const rounded = Number(value.toFixed(2));
  if (!scale) return String(rounded);
  const [low, high] = scale;
  return low === 0 || low === 1 ? `${rounded} of ${high}` : `${rounded} (${low} to ${high})`;
}

/** What an output's evaluators come to together. With one, its own chip says that. */
export function WeightedScore({
  output: { score, scores },
}: {
  output: Pick<Api<"OutputDetail">, "score" | "scores">;
}) {
  if (score === null || scores.length < 2) return null;
  return (
    <Chip title="The evaluators' weighted mean, which is this output's score">
      <b>Score {percent(score)}</b>
    </Chip>
  );
}

export function ScoreChip({ score }: { score: Api<"ScoreView"> }) {
  const { name, value, passed } = score;
  if (score.stale) {
    return (
      <Chip
        icon={<History />}
        title="An earlier version of the evaluator gave this score, so it does not count"
      >
        {name}: stale
      </Chip>
    );
  }
  if (score.score === null && !score.error)
    return <Chip title={score.feedback}>{name}: unscored</Chip>;
  if (score.score === null)
    return (
      <Chip tone="warn" icon={<CircleAlert />} title={score.error ?? ""}>
        {name}: error
      </Chip>
    );
  const passOrFail = !score.scale && value === score.score && (value === 0 || value === 1);
  return (
    <Chip
      tone={passed ? "good" : "bad"}
      icon={
        passed ? <Check role="img" aria-label="Passed" /> : <X role="img" aria-label="Failed" />
      }
      title={score.feedback}
    >
      {name}
      {!passOrFail && ` ${onScale(value ?? score.score, score.scale)}`}
    </Chip>
  );
}
