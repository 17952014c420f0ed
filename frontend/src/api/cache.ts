import { notifications } from "@mantine/notifications";
import { QueryClient, useMutation } from "@tanstack/react-query";
import { ApiError } from "./client";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, and works when the browser says it is offline.
    queries: {
      networkMode: "always",
      staleTime: 2000,
      retry: (failures, error) => failures < 1 && error instanceof ApiError && error.status === 0,
    },
    mutations: { networkMode: "always" },
  },
});

/** Queries under this key are fetched again whenever one of the dataset's jobs moves. */
export const datasetKey = (id: number, ...rest: unknown[]) => ["dataset", id, ...rest];

/** Fetches again all that is on show, except queries with `meta: { costly: true }`. */
export const refresh = () =>
  queryClient.invalidateQueries({ predicate: (query) => !query.meta?.costly });

export function announceFailure(error: Error, title = "That did not work") {
  notifications.show({ color: "red", title, message: error.message, autoClose: 12_000 });
}

interface ChangeOptions<Result> {
  /** Runs once the page shows the change. */
  onDone?: (result: Result) => void;
  /** The caller shows `error` beside its form, so no notification is needed. */
  inline?: boolean;
}

/** A request that changes something on the server, after which the page refreshes itself. */
export function useChange<Result, Input = void>(
  send: (input: Input) => Promise<Result>,
  { onDone, inline }: ChangeOptions<Result> = {},
) {
  return useMutation({
    mutationFn: send,
    onSuccess: async (result) => {
      await refresh();
      onDone?.(result);
    },
    onError: (error) => {
      if (!inline) announceFailure(error);
    },
  });
}
