import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { datasetKey } from "../api/cache";
import { type Api, api, ask, inDataset, within } from "../api/client";
import type { operations } from "../api/schema";
import { useDataset } from "../datasets/queries";

export type Comparison = Api<"ComparisonView">;
export type Conclusion = Api<"Conclusion">;
export type Options = Api<"CompareOptions">;
export type RowQuery = NonNullable<operations["list_compared_rows"]["parameters"]["query"]>;

export const ofComparison = (comparison_id: number) => ({ path: { comparison_id } });

export const addressOf = ({ dataset_id, id }: Api<"ComparisonSummary">) =>
  `/datasets/${dataset_id}/compare/${id}`;

export function useComparison(id: number) {
  const dataset = useDataset().id;
  return useQuery({
    queryKey: datasetKey(dataset, "comparison", id),
    queryFn: async () =>
      within(
        dataset,
        await ask(api.GET("/api/comparisons/{comparison_id}", { params: ofComparison(id) })),
      ),
  });
}

export const useComparedRows = ({ id, dataset_id }: Comparison, query: RowQuery) =>
  useQuery({
    queryKey: datasetKey(dataset_id, "compared rows", id, query),
    queryFn: () =>
      ask(
        api.GET("/api/comparisons/{comparison_id}/rows", {
          params: { ...ofComparison(id), query },
        }),
      ),
    placeholderData: keepPreviousData,
  });

export const forecastComparison = (datasetId: number, body: Api<"NewComparison">) =>
  ask(
    api.POST("/api/datasets/{dataset_id}/comparisons/forecast", {
      params: inDataset(datasetId),
      body,
    }),
  );
