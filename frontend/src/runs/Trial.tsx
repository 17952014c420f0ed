import { useMutation } from "@tanstack/react-query";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";
import { isLocal, requireModel } from "../providers/queries";
import { ErrorNotice, Notice } from "../shared/Notice";
import { OutputDetails } from "./OutputDetails";

/** Runs a prompt, saved or not, on one row. */
export function useTrial() {
  const { id } = useDataset();
  return useMutation({
    mutationFn: async (request: Api<"TrialRequest">) =>
      ask(
        api.POST("/api/datasets/{dataset_id}/try-prompt", {
          params: inDataset(id),
          body: { ...request, model: requireModel(request.model) },
        }),
      ),
  });
}

export function TrialResult({ trial }: { trial: ReturnType<typeof useTrial> }) {
  if (trial.isPending && isLocal(trial.variables.model)) {
    return (
      <Notice>
        A local model's first call downloads and loads it, which can take a few minutes.
      </Notice>
    );
  }
  return trial.data ? (
    <OutputDetails output={trial.data.output} />
  ) : (
    <ErrorNotice error={trial.error} />
  );
}
