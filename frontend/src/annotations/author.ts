import { useSyncExternalStore } from "react";

const KEY = "author";
export const DEFAULT_AUTHOR = "Me";

const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setAuthor(name: string) {
  localStorage.setItem(KEY, name.trim());
  for (const listener of listeners) listener();
}

/** The name under which this browser saves labels. */
export const useAuthor = () =>
  useSyncExternalStore(subscribe, () => localStorage.getItem(KEY) || DEFAULT_AUTHOR);
