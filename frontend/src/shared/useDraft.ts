import { useState } from "react";

function stored<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** Unsaved work that outlives a reload. It is undefined when there is none; set that to drop it. */
export function useDraft<T>(name: string) {
  const key = `draft:${name}`;
  const [held, hold] = useState(() => ({ key, draft: stored<T>(key) }));
  if (held.key !== key) hold({ key, draft: stored<T>(key) });

  function setDraft(draft: T | undefined) {
    hold({ key, draft });
    try {
      if (draft === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(draft));
    } catch {
      // The browser's storage is full. The draft is still on the page, so typing must go on.
    }
  }
  return [held.draft, setDraft] as const;
}
