import { Button, Divider, Group, Modal, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { useDraftName } from "../datasets/queries";
import { ErrorNotice, Notice } from "../shared/Notice";
import { useDraft } from "../shared/useDraft";
import { type Judging, JudgingFields, useJudging } from "./JudgingFields";
import { Outlook } from "./Outlook";
import { addressOf, type Comparison, ofComparison, useForecast } from "./queries";

function asJudged({ pairwise, scorers }: Comparison["setup"]): Partial<Judging> {
  if (!pairwise) return { by: "evaluators", evaluators: scorers.map(({ id }) => id) };
  const { judge = "", model, reasons = true } = pairwise;
  return { by: "pairwise", criteria: judge, model, reasons };
}

function JudgeAgainForm({ view }: { view: Comparison }) {
  const navigate = useNavigate();
  const { baseline, challenger, options } = view.setup;
  const draftName = useDraftName(`judge again:${view.id}`);
  const [chosen = asJudged(view.setup), store] = useDraft<Partial<Judging>>(draftName);
  const { judging, request } = useJudging(chosen, view.baseline.model ?? view.challenger.model);
  const forecast = useForecast(
    request && { baseline, challenger, options, generate: false, ...request },
  );
  const start = useChange(
    (body: Api<"Judging">) =>
      ask(
        api.POST("/api/comparisons/{comparison_id}/judge-again", {
          params: ofComparison(view.id),
          body,
        }),
      ),
    {
      inline: true,
      onDone: (next) => {
        store(undefined);
        if (next.id !== view.id) navigate(addressOf(next));
      },
    },
  );
  return (
    <Stack gap="sm">
      <Text c="dimmed">
        Makes a new comparison from the stored outputs. Nothing is generated, and this one stays as
        it is.
      </Text>
      <JudgingFields value={judging} onChange={(next) => store({ ...chosen, ...next })} />
      <Divider />
      <Outlook forecast={forecast} />
      <ErrorNotice error={forecast.error ?? start.error} />
      {start.data?.id === view.id && (
        <Notice>
          That is this comparison's own set-up. Choose other evaluators or another judge.
        </Notice>
      )}
      <Group justify="flex-end">
        <Button
          disabled={!request || forecast.isError}
          loading={start.isPending}
          onClick={() => request && start.mutate(request)}
        >
          Start judging
        </Button>
      </Group>
    </Stack>
  );
}

export function JudgeAgain({ view }: { view: Comparison }) {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <Button variant="default" onClick={() => setOpened(true)}>
        Judge again
      </Button>
      {opened && (
        <Modal opened size={620} title="Judge again" onClose={() => setOpened(false)}>
          <JudgeAgainForm view={view} />
        </Modal>
      )}
    </>
  );
}
