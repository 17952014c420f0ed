import { useSyncExternalStore } from "react";
import { createListeners } from "./listeners";

// Unsaved work outlives its screen and a reload, and is the same wherever it is on show.

const PREFIX = "draft:";
const held = new Map<string, unknown>();
/** Those that the browser's storage had no room for. */
const unstored = new Set<string>();
const { subscribe, notify } = createListeners();

function stored(name: string) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "");
  } catch {
    return undefined;
  }
}

export function draftNamed<T>(name: string) {
  if (!held.has(name)) held.set(name, stored(name));
  return held.get(name) as T | undefined;
}

export function storeDraft<T>(name: string, draft: T | undefined) {
  held.set(name, draft);
  unstored.delete(name);
  try {
    if (draft === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(draft));
  } catch {
    unstored.add(name);
  }
  notify();
}

/** The draft is undefined when there is none; set that to drop it. */
export function useDraft<T>(name: string) {
  const draft = useSyncExternalStore(subscribe, () => draftNamed<T>(name));
  return [draft, (next: T | undefined) => storeDraft(name, next)] as const;
}

// From another tab.
addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX) && held.delete(key.slice(PREFIX.length))) notify();
});
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
