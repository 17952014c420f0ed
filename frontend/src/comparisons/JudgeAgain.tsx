import { Divider, Stack, Text } from "@mantine/core";
import { api, ask } from "../api/client";
import { useDraftName } from "../datasets/queries";
import { Estimate, StartButton } from "../jobs/Planning";
import { usePlan } from "../jobs/usePlan";
import { DialogButton } from "../shared/Dialogs";
import { Faults } from "../shared/Faults";
import { Notice } from "../shared/Notice";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";
import { type Judging, JudgingFields, useJudging } from "./JudgingFields";
import { Outlook } from "./Outlook";
import { addressOf, type Comparison, forecastComparison, ofComparison } from "./queries";

function asJudged({ pairwise, scorers }: Comparison["setup"]): Partial<Judging> {
  if (!pairwise) return { by: "evaluators", evaluators: scorers.map(({ id }) => id) };
  const { judge = "", model, reasons = true } = pairwise;
  return { by: "pairwise", criteria: judge, model, reasons };
}

function JudgeAgainForm({ view }: { view: Comparison }) {
  const go = useGo();
  const { baseline, challenger, options } = view.setup;
  const draftName = useDraftName(`judge again:${view.id}`);
  const [chosen = asJudged(view.setup), store] = useDraft<Partial<Judging>>(draftName);
  const { judging, request } = useJudging(chosen, view.baseline.model ?? view.challenger.model);
  const plan = usePlan(["judging again", view.id], request, {
    forecast: (body) =>
      forecastComparison(view.dataset_id, {
        baseline,
        challenger,
        options,
        generate: false,
        ...body,
      }),
    start: (body) =>
      ask(
        api.POST("/api/comparisons/{comparison_id}/judge-again", {
          params: ofComparison(view.id),
          body,
        }),
      ),
    onDone(next) {
      store(undefined);
      if (next.id !== view.id) go(addressOf(next));
    },
  });
  return (
    <Stack gap="sm">
      <Text c="dimmed">
        Makes a new comparison from the stored outputs. Nothing is generated, and this one stays as
        it is.
      </Text>
      <Faults of={plan.error}>
        <JudgingFields value={judging} onChange={(next) => store({ ...chosen, ...next })} />
      </Faults>
      <Divider />
      <Estimate plan={plan}>{(forecast) => <Outlook forecast={forecast} />}</Estimate>
      {plan.started?.id === view.id && (
        <Notice>
          That is this comparison's own set-up. Choose other evaluators or another judge.
        </Notice>
      )}
      <StartButton plan={plan} ml="auto">
        Start judging
      </StartButton>
    </Stack>
  );
}

export function JudgeAgain({ view }: { view: Comparison }) {
  return (
    <DialogButton
      variant="default"
      title="Judge again"
      width={620}
      content={() => <JudgeAgainForm view={view} />}
    >
      Judge again
    </DialogButton>
  );
}
