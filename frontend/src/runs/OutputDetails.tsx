import { Group, Stack } from "@mantine/core";
import type { Api } from "../api/client";
import { Grade } from "../evaluators/Grade";
import { ScoreChip, WeightedScore } from "../evaluators/ScoreChip";
import { Chat } from "../shared/Chat";
import { Fold } from "../shared/Fold";
import { count, dollars, duration, whole } from "../shared/format";
import { Notice } from "../shared/Notice";
import { StructuredBlock } from "../shared/Structured";
import { TextBlock } from "../shared/TextBlock";
import { Trace } from "./Trace";

/** One output in full, with its measures and every evaluator's reasoning. */
export function OutputDetails({ output }: { output: Api<"OutputDetail"> }) {
  if (output.status === "not_run") return <Notice>This row has not been run.</Notice>;
  if (output.status === "running") return <Notice>Running…</Notice>;
  return (
    <Stack gap={6}>
      {output.error && (
        <Notice tone={output.status === "failed" ? "bad" : "warn"}>{output.error}</Notice>
      )}
      {output.chat ? (
        <Chat label="Conversation" messages={output.chat} />
      ) : (
        output.status !== "failed" && <StructuredBlock label="Output" text={output.text} />
      )}
      {output.latency != null && (
        <span className="caption">
          {count(output.input_tokens, "token")} in, {whole(output.output_tokens)} out · cost{" "}
          {dollars(output.cost)} · {duration(output.latency)}
        </span>
      )}
      {output.reasoning && (
        <Fold label="The model's reasoning">
          <TextBlock label="Not scored">{output.reasoning}</TextBlock>
        </Fold>
      )}
      <Trace trace={output.trace} />
      <Group>
        <WeightedScore output={output} />
      </Group>
      {output.scores.map((score) => (
        <Grade key={score.evaluator_id} grade={score}>
          <ScoreChip score={score} />
        </Grade>
      ))}
    </Stack>
  );
}
