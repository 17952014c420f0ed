import { Button, Group, SimpleGrid, Stack, Text, Textarea } from "@mantine/core";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { inWords } from "../api/fieldNames";
import { useDraftName } from "../datasets/queries";
import { Question } from "../labelling/Question";
import { useAuthor } from "../labels/author";
import { LabelLine } from "../labels/LabelLine";
import { Trace } from "../runs/Trace";
import { Chip } from "../shared/Chip";
import { ErrorNotice } from "../shared/Notice";
import { StructuredBlock } from "../shared/Structured";
import { useDraft } from "../shared/useDraft";
import type { Case } from "./queries";
import { CELLS } from "./TwoByTwo";

/** Says which of the two is wrong, on this person's label or else on the one that disagrees. */
function Settle({ shown }: { shown: Case }) {
  const author = useAuthor();
  const [thumb, other] =
    shown.cell === "missed" ? (["down", "up"] as const) : (["up", "down"] as const);
  const disagreeing = shown.labels.filter((label) => label.thumb === thumb);
  const label = disagreeing.find((one) => one.author === author) ?? disagreeing[0];
  const [edit, setEdit] = useDraft<{ wrong: "judge" | "label"; note: string }>(
    useDraftName(`dispute:${shown.output_id}`),
  );
  const params = { path: { output_id: shown.output_id } };
  const save = useChange(
    (body: Api<"LabelChange">) =>
      ask(api.PATCH("/api/outputs/{output_id}/label", { params, body })),
    { inline: true, onDone: () => setEdit(undefined) },
  );
  if (!label) return null;
  const change = (to: Partial<Api<"LabelChange">>) => save.mutate({ author: label.author, ...to });
  const blamesJudge = edit?.wrong === "judge";
  // A note that argued for the old thumb must not stay on the new one unread.
  const turnOver = () =>
    label.note ? setEdit({ wrong: "label", note: "" }) : change({ thumb: other });
  return (
    <>
      {edit && (
        <Textarea
          label={blamesJudge ? "What does the evaluator get wrong?" : "A note for the new label"}
          description={
            blamesJudge
              ? "Optional. It becomes the label's note."
              : "Optional. The old note gave the reason for the opposite, and is removed."
          }
          autosize
          autoFocus
          value={edit.note}
          onChange={(event) => setEdit({ ...edit, note: event.target.value })}
        />
      )}
      <Group gap={6}>
        {edit ? (
          <>
            <Button
              loading={save.isPending}
              onClick={() =>
                change({ note: edit.note, ...(blamesJudge ? { upheld: true } : { thumb: other }) })
              }
            >
              {blamesJudge ? "Keep the label" : `Label it ${other === "up" ? "good" : "bad"}`}
            </Button>
            <Button variant="default" onClick={() => setEdit(undefined)}>
              Cancel
            </Button>
          </>
        ) : (
          <>
            {label.upheld ? (
              <Chip>Reviewed: the evaluator is wrong</Chip>
            ) : (
              <Button
                variant="default"
                onClick={() => setEdit({ wrong: "judge", note: label.note })}
              >
                The evaluator is wrong
              </Button>
            )}
            <Button variant="default" loading={save.isPending} onClick={turnOver}>
              {label.author === author
                ? "My label was wrong"
                : `The label by ${label.author} was wrong`}
            </Button>
          </>
        )}
      </Group>
      <ErrorNotice error={save.error} />
    </>
  );
}

export function CaseCard({ shown }: { shown: Case }) {
  const { name, agreed } = CELLS[shown.cell];
  return (
    <SimpleGrid component="article" aria-label={`Row ${shown.position}`} className="case" cols={2}>
      <Stack gap={6} miw={0}>
        <Question {...shown} />
        <StructuredBlock label="Output" text={shown.output} />
        <Trace trace={shown.trace} />
      </Stack>
      <Stack gap={6} miw={0}>
        <Group gap={6}>
          <Chip tone={agreed ? "good" : "bad"}>{inWords(name)}</Chip>
          <span className="caption">
            {shown.is_test ? "Test row" : "Row"} {shown.position} · scored{" "}
            {Number(shown.score.toFixed(2))}
          </span>
        </Group>
        {shown.feedback && (
          <Text size="xs" className="prose">
            <span className="caption">Its reason </span>
            {shown.feedback}
          </Text>
        )}
        {shown.labels.map((label) => (
          <LabelLine key={label.id} label={label} />
        ))}
        {!agreed && <Settle shown={shown} />}
      </Stack>
    </SimpleGrid>
  );
}
