import { notifications } from "@mantine/notifications";
import { MutationCache, QueryClient, useMutation, useMutationState } from "@tanstack/react-query";
import { useRef } from "react";
import { ApiError } from "./errors";
import { noteChange } from "./gestures";

export const queryClient = new QueryClient({
  mutationCache: new MutationCache({ onMutate: noteChange }),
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
  const change = useMutation({
    mutationFn: send,
    onSuccess: async (result) => {
      await refresh();
      onDone?.(result);
    },
    onError: (error) => {
      if (!inline) announceFailure(error);
    },
  });
  // `isPending` disables a button only at the next render, which a second press can beat.
  const underWay = useRef(new Map<string, Promise<Result>>()).current;
  function mutateAsync(input: Input) {
    const key = JSON.stringify(input);
    const result =
      underWay.get(key) ?? change.mutateAsync(input).finally(() => underWay.delete(key));
    underWay.set(key, result);
    return result;
  }
  // A failure is in `error`, or has been announced.
  const mutate = (input: Input) => void mutateAsync(input).catch(() => undefined);
  return { ...change, mutate, mutateAsync };
}

/**
 * A request that a model is paid to answer. It goes on when its screen is left, and is found again
 * by its name, so `send` must keep what it gets. The browser asks before a reload would lose it.
 */
export function usePaidRequest<Result, Input = void>(
  name: string,
  send: (input: Input) => Promise<Result>,
) {
  const mutationKey = ["paid", name];
  const { mutate } = useMutation({ mutationKey, mutationFn: send });
  const last = useMutationState({ filters: { mutationKey } }).at(-1);
  return {
    start: (input: Input) => queryClient.isMutating({ mutationKey }) || mutate(input),
    isPending: last?.status === "pending",
    error: last?.error,
    input: last?.variables as Input | undefined,
    result: last?.data as Result | undefined,
  };
}

addEventListener("beforeunload", (event) => {
  if (queryClient.isMutating({ mutationKey: ["paid"] })) event.preventDefault();
});
