import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { datasetKey, queryClient } from "../api/cache";
import { type Api, api, ask } from "../api/client";

export type Job = Api<"JobView">;

export const isActive = (job: Job) => ["queued", "running", "stopping"].includes(job.status);

const jobsQuery = { queryKey: ["jobs"], queryFn: () => ask(api.GET("/api/jobs")) };

export const useJobs = () => useQuery(jobsQuery).data ?? [];

/** The page's one poll. A dataset's queries are fetched again when one of its jobs has moved. */
export function useFollowedJobs() {
  const query = useQuery({
    ...jobsQuery,
    refetchInterval: ({ state }) => (state.data?.some(isActive) ? 700 : 4000),
  });
  const seen = useRef<Map<number, Job>>(null);
  useEffect(() => {
    if (!query.data) return;
    for (const job of query.data) {
      if (seen.current && JSON.stringify(seen.current.get(job.id)) !== JSON.stringify(job)) {
        // While a job runs, a slow request may finish. At its end, only a new one will do.
        const options = { cancelRefetch: !isActive(job) };
        queryClient.invalidateQueries({ queryKey: datasetKey(job.dataset_id) }, options);
      }
    }
    seen.current = new Map(query.data.map((job) => [job.id, job]));
  }, [query.data]);
  return query;
}
