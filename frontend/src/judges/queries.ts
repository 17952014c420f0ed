import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { datasetKey } from "../api/cache";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";
import { usePlan } from "../jobs/usePlan";
import { useLabelCount } from "../labelling/queries";

export type Agreement = Api<"EvaluatorAgreement">;
export type Case = Api<"JudgedCase">;
export type Cell = Case["cell"];
export type Tuning = Api<"TuningView">;

export const CASES_PER_PAGE = 10;

export function useAgreements() {
  const { id } = useDataset();
  return useQuery({
    queryKey: datasetKey(id, "agreement"),
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/agreement", { params: inDataset(id) })),
  });
}

/** One cell of the 2x2, or else the two in which the evaluator and people disagree. */
export function useCases(evaluator_id: number, cell: Cell | undefined, page: number) {
  const { id } = useDataset();
  const query = {
    cells: cell && [cell],
    offset: (page - 1) * CASES_PER_PAGE,
    limit: CASES_PER_PAGE,
  };
  return useQuery({
    queryKey: datasetKey(id, "cases", evaluator_id, query),
    queryFn: () =>
      ask(
        api.GET("/api/datasets/{dataset_id}/agreement/{evaluator_id}/cases", {
          params: { path: { dataset_id: id, evaluator_id }, query },
        }),
      ),
    placeholderData: keepPreviousData,
  });
}

/** It reads all of the versions' scores, so it is not asked for while there are no labels. */
export function usePeoplesRates(versions: number[], baseline?: number | null) {
  const { id } = useDataset();
  const params = { ...inDataset(id), query: { versions, baseline } };
  const enabled = Boolean(useLabelCount()) && versions.length > 0;
  return (
    useQuery({
      queryKey: datasetKey(id, "people's rates", params.query),
      queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/peoples-rates", { params })),
      enabled,
    }).data ?? []
  );
}

/** Newest first. */
export function useTunings() {
  const { id } = useDataset();
  return useQuery({
    queryKey: datasetKey(id, "tunings"),
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/tunings", { params: inDataset(id) })),
  });
}

export function useTuningPlan(request: Api<"NewTuning">, onDone: (tuning: Tuning) => void) {
  const params = inDataset(useDataset().id);
  return usePlan(["tuning", params], request, {
    forecast: (body) =>
      ask(api.POST("/api/datasets/{dataset_id}/tunings/forecast", { params, body })),
    start: (body) => ask(api.POST("/api/datasets/{dataset_id}/tunings", { params, body })),
    onDone,
  });
}
