import { useQuery } from "@tanstack/react-query";
import { useOutletContext } from "react-router";
import { datasetKey } from "../api/cache";
import { type Api, api, ask, inDataset } from "../api/client";

export type Dataset = Api<"DatasetView">;

/** The dataset of the page, on any route under /datasets/:datasetId. */
export const useDataset = () => useOutletContext<Dataset>();

/** A deleted row keeps its number. */
export const lastPosition = ({ row_count, deleted_count }: Dataset) => row_count + deleted_count;

/** Which rows some work was done on. Nothing, while the dataset has never changed. */
export const describeRevision = (used: number, { revision }: Dataset) =>
  revision > 1 && `dataset revision ${used}${used < revision ? ` (now ${revision})` : ""}`;

/** Two data folders served at one address share the browser's storage, and reuse ids. */
export const draftNameIn = (dataset: Dataset, subject: string) =>
  `${dataset.id}:${dataset.created_at}:${subject}`;

export const useDraftName = (subject: string) => draftNameIn(useDataset(), subject);

export const useDatasets = () =>
  useQuery({ queryKey: ["datasets"], queryFn: () => ask(api.GET("/api/datasets")) });

export function useCategories() {
  const { id, revision, roles } = useDataset();
  return useQuery({
    queryKey: ["categories", id, revision],
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/categories", { params: inDataset(id) })),
    enabled: Boolean(roles.category),
    meta: { costly: true },
  });
}

/** A first prompt and evaluator that suit the dataset. */
export function useStarter(enabled = true) {
  const { id } = useDataset();
  return useQuery({
    queryKey: datasetKey(id, "starter"),
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/starter", { params: inDataset(id) })),
    enabled,
  });
}

/** The columns that a prompt may use, inputs first. */
export function promptColumns({ columns, roles }: Dataset) {
  const barred = [roles.expected, roles.output, roles.label, roles.split];
  return [...new Set([...(roles.inputs ?? []), ...columns])].filter(
    (name) => !barred.includes(name),
  );
}

export function useRow(position: number, versions: number[]) {
  const { id } = useDataset();
  const params = { path: { dataset_id: id, position }, query: { versions } };
  return useQuery({
    queryKey: datasetKey(id, "row", position, versions),
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/rows/{position}", { params })),
  });
}
