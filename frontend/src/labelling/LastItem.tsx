import { Stack, Text } from "@mantine/core";
import { Check, X } from "lucide-react";
import { LabelLine } from "../labels/LabelLine";
import { Chip } from "../shared/Chip";
import { Panel } from "../shared/Page";
import { InlineText } from "../shared/Structured";
import type { Queue } from "./useQueue";

const SAID = { up: "You said good", down: "You said bad" };

/** What was hidden until the vote. */
export function LastItem({ queue }: { queue: Queue }) {
  const last = queue.answered.at(-1);
  const saved = queue.outbox.last;
  const reveal = saved?.id === last?.item.output_id ? saved?.reply : undefined;
  if (!last) {
    return (
      <Panel
        title="Last output"
        about="An output's version, its scores and other people's labels show here once you have answered."
      />
    );
  }
  return (
    <Panel
      title="Last output"
      about={[
        last.answer === "skip" ? "You skipped it" : SAID[last.answer.thumb],
        reveal && `row ${reveal.position} of ${reveal.version}`,
      ]
        .filter(Boolean)
        .join(" · ")}
    >
      <Text size="xs" lineClamp={2} style={{ overflowWrap: "anywhere" }}>
        <InlineText text={last.item.output} />
      </Text>
      {reveal?.scores.map(({ name, score, passed, feedback }) => (
        <Stack key={name} gap={2} align="flex-start">
          <Chip tone={passed ? "good" : "bad"} icon={passed ? <Check /> : <X />}>
            {name}: {passed ? "passed" : "failed"}
            {score > 0 && score < 1 && ` (${score.toFixed(2)})`}
          </Chip>
          <Text size="xs" c="dimmed" lineClamp={3} style={{ overflowWrap: "anywhere" }}>
            {feedback}
          </Text>
        </Stack>
      ))}
      {reveal?.others.map((label) => (
        <LabelLine key={label.id} label={label} />
      ))}
    </Panel>
  );
}
