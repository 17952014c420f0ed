import { useQuery } from "@tanstack/react-query";
import { datasetKey } from "../api/cache";
import { type Api, api, ask, inDataset, within } from "../api/client";
import { useDataset } from "../datasets/queries";

export type Downsizing = Api<"DownsizingView">;
export type Cell = Api<"MatrixCell">;

export const addressOf = ({ dataset_id, id }: Api<"DownsizingSummary">) =>
  `/datasets/${dataset_id}/downsize/${id}`;

export function useMatrix() {
  const { id } = useDataset();
  return useQuery({
    queryKey: datasetKey(id, "matrix"),
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/matrix", { params: inDataset(id) })),
  });
}

export function useDownsizing(downsizing_id: number) {
  const { id } = useDataset();
  const params = { path: { downsizing_id } };
  return useQuery({
    queryKey: datasetKey(id, "downsizing", downsizing_id),
    queryFn: async () =>
      within(id, await ask(api.GET("/api/downsizings/{downsizing_id}", { params }))),
  });
}
