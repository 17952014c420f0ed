import { useMutation } from "@tanstack/react-query";
import { useDataset } from "./queries";

/** A try on a row. Its result is stale, and its error is dropped, once `inputs` or the rows change. */
export function useTried<Result>(inputs: unknown, send: () => Promise<Result>) {
  const now = JSON.stringify([inputs, useDataset().revision]);
  const { data, error, status, isPending, variables, mutate } = useMutation<Result, Error, string>({
    mutationFn: send,
  });
  const isStale = variables !== now;
  return {
    data,
    error: isStale ? null : error,
    status,
    isPending,
    isStale,
    start: () => mutate(now),
  };
}
