import { useCallback } from "react";
import { useSearchParams } from "react-router";
import { useGo } from "./useGo";

export type UrlChanges = Record<string, string | number | null | undefined>;

/** The address's query, and a function that changes some of its keys. Null removes a key. */
export function useUrl() {
  const [params] = useSearchParams();
  const go = useGo();
  const change = useCallback(
    (changes: UrlChanges, options?: { replace: boolean }) => {
      // From the address itself: the last render's copy would undo a change made just before.
      const next = new URLSearchParams(location.search);
      for (const [key, value] of Object.entries(changes)) {
        if (value == null || value === "") next.delete(key);
        else next.set(key, String(value));
      }
      go({ search: next.toString().replaceAll("%2C", ",") }, options);
    },
    [go],
  );
  return [params, change] as const;
}

/** `given` if it is one of the keys of `choices`, or else the first key. */
export function oneOf<Key extends string>(choices: Record<Key, unknown>, given: string | null) {
  const keys = Object.keys(choices) as Key[];
  return keys.find((key) => key === given) ?? (keys[0] as Key);
}

export const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

export const wholeNumber = (given: string | null | undefined) =>
  given && /^\d{1,9}$/.test(given) ? Number(given) : undefined;
