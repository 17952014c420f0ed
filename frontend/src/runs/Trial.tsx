import { Stack } from "@mantine/core";
import type { Api } from "../api/client";
import { api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";
import { useTried } from "../datasets/useTried";
import { useScorers } from "../evaluators/queries";
import type { Model } from "../providers/queries";
import { isLocal, requireModel } from "../providers/queries";
import { ErrorNotice, Notice } from "../shared/Notice";
import { Stale } from "../shared/Stale";
import { OutputDetails } from "./OutputDetails";

/** Runs a prompt, saved or not, on one row. */
export function useTrial(request: Api<"TrialRequest">) {
  const { id } = useDataset();
  return useTried([request, useScorers().data], async () =>
    ask(
      api.POST("/api/datasets/{dataset_id}/try-prompt", {
        params: inDataset(id),
        body: { ...request, model: requireModel(request.model) },
      }),
    ),
  );
}

export type Trial = ReturnType<typeof useTrial>;

export function TrialResult({ trial, model }: { trial: Trial; model: Model }) {
  if (trial.isPending && isLocal(model)) {
    return (
      <Notice>
        A local model's first call downloads and loads it, which can take a few minutes.
      </Notice>
    );
  }
  if (!trial.data) return <ErrorNotice error={trial.error} />;
  return (
    <Stack gap={6}>
      {trial.isStale && <Stale />}
      <OutputDetails output={trial.data.output} />
    </Stack>
  );
}
