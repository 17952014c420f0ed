import { useSyncExternalStore } from "react";
import { useSession } from "../access/session";
import { createListeners } from "../shared/listeners";

const KEY = "author";
export const DEFAULT_AUTHOR = "Me";
/** What the owner is called until they choose. */
export const UNNAMED = ["owner", DEFAULT_AUTHOR];

const { subscribe, notify } = createListeners();
/** Labels that wait for a name. Each is told the name, or undefined if none was given. */
let waiting: ((name?: string) => void)[] = [];

export function setAuthor(name: string) {
  localStorage.setItem(KEY, name.trim());
  notify();
}

const useTypedName = () => useSyncExternalStore(subscribe, () => localStorage.getItem(KEY));

/** The name under which this browser saves labels: its token's, or else the one typed in. */
export function useAuthor() {
  const typed = useTypedName();
  const caller = useSession().data;
  // An owner who typed a name while there was no sign-in keeps it, until they choose again.
  return (caller?.is_owner && typed) || (caller?.name ?? (typed || DEFAULT_AUTHOR));
}

/** Two people who both kept a default name would overwrite each other's labels. */
export function useNeedsName() {
  const typed = useTypedName();
  const caller = useSession().data;
  return !typed && (!caller?.name || (caller.is_owner && UNNAMED.includes(caller.name)));
}

export const useIsAskedForName = () => useSyncExternalStore(subscribe, () => waiting.length > 0);

export function askForName() {
  return new Promise<string>((resolve, reject) => {
    waiting.push((name) => (name ? resolve(name) : reject(new Error("A label needs your name."))));
    notify();
  });
}

export function answerWithName(name?: string) {
  for (const tell of waiting) tell(name);
  waiting = [];
  notify();
}
