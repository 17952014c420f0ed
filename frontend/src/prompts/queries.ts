import { queryOptions, useQuery } from "@tanstack/react-query";
import { datasetKey } from "../api/cache";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";

export type Version = Api<"VersionView">;

export const ofVersion = (version_id: number) => ({ path: { version_id } });

/** Oldest first, without the optimizer's hidden candidates. */
export const versionsQuery = (id: number) =>
  queryOptions({
    queryKey: datasetKey(id, "versions"),
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/versions", { params: inDataset(id) })),
  });

/** A dataset's screens open once these have come. */
export const useVersions = () => useQuery(versionsQuery(useDataset().id)).data ?? [];

/** Any version, a hidden one too. */
export const versionQuery = (id: number) =>
  queryOptions({
    queryKey: ["version", id],
    queryFn: () => ask(api.GET("/api/versions/{version_id}", { params: ofVersion(id) })),
  });

export const usePromoted = () =>
  useQuery({ queryKey: ["promoted"], queryFn: () => ask(api.GET("/api/prompts")) });

export const versionOptions = (versions: Version[]) =>
  versions
    .toReversed()
    .map(({ id, name, note }) => ({ value: String(id), label: note ? `${name}: ${note}` : name }));

export const promoteVersion = (id: number, body: Api<"PromotionRequest">) =>
  ask(api.POST("/api/versions/{version_id}/promote", { params: ofVersion(id), body }));
