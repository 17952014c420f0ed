import { queryOptions, useQuery } from "@tanstack/react-query";
import { datasetKey } from "../api/cache";
import { type Api, api, ask, inDataset } from "../api/client";
import type { operations } from "../api/schema";
import { useDataset } from "../datasets/queries";

export type Cell = Api<"TableCell">;
export type Row = Api<"TableRow">;
export type Summary = Api<"VersionSummary">;
export type TableQuery = NonNullable<operations["get_table"]["parameters"]["query"]>;
export const SIDES = { all: "All rows", search: "Search rows", test: "Test rows" };

type Selection = Pick<TableQuery, "versions" | "baseline" | "side">;

export function useSummaries({ versions, baseline, side = "all" }: Selection, enabled = true) {
  const { id } = useDataset();
  const query = { versions, baseline: baseline ?? versions?.[0], side };
  return useQuery({
    queryKey: datasetKey(id, "summary", query),
    queryFn: () =>
      ask(api.GET("/api/datasets/{dataset_id}/summary", { params: { ...inDataset(id), query } })),
    enabled,
  });
}

export const tableQuery = (id: number, query: TableQuery) =>
  queryOptions({
    queryKey: datasetKey(id, "table", query),
    queryFn: ({ signal }) =>
      ask(
        api.GET("/api/datasets/{dataset_id}/table", {
          params: { ...inDataset(id), query },
          signal,
        }),
      ),
    gcTime: 30_000,
    // Each request takes a long search a little further.
    refetchInterval: ({ state }) => !state.error && (state.data?.searched ?? 1) < 1 && 20,
  });
