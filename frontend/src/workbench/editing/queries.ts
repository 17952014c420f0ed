import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { datasetKey } from "../../api/cache";
import { type Api, api, ask, inDataset } from "../../api/client";
import { useDataset } from "../../datasets/queries";

export type Revision = Api<"RevisionView">;

const REVISIONS_AT_ONCE = 30;

export const ofRevision = (dataset_id: number, number: number) => ({
  path: { dataset_id, number },
});

const fetchCells = (dataset_id: number, position: number) =>
  ask(
    api.GET("/api/datasets/{dataset_id}/rows/{position}/cells", {
      params: { path: { dataset_id, position } },
    }),
  );

/** A row's whole cells, as they were when its form opened: a save is checked against those. */
export function useCellsOnce(position: number) {
  const { id } = useDataset();
  return useQuery({
    queryKey: ["cells", id, position],
    queryFn: () => fetchCells(id, position),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    meta: { costly: true },
  });
}

/** With a position, those that changed that row. */
export function useRevisions(position?: number) {
  const { id, revision } = useDataset();
  return useInfiniteQuery({
    queryKey: datasetKey(id, "revisions", revision, position),
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: before }) =>
      ask(
        api.GET("/api/datasets/{dataset_id}/revisions", {
          params: { ...inDataset(id), query: { before, position, limit: REVISIONS_AT_ONCE } },
        }),
      ),
    getNextPageParam: (page) => (page.length === REVISIONS_AT_ONCE ? page.at(-1)?.number : null),
    placeholderData: (previous) => previous,
  });
}

export function useRevision(number: number) {
  const { id } = useDataset();
  return useQuery({
    queryKey: ["revision", id, number],
    queryFn: () =>
      ask(
        api.GET("/api/datasets/{dataset_id}/revisions/{number}", {
          params: ofRevision(id, number),
        }),
      ),
    meta: { costly: true },
  });
}
