import { useEffect, useSyncExternalStore } from "react";
import { refresh } from "../api/cache";
import type { ApiError } from "../api/errors";
import { createListeners } from "../shared/listeners";

/** An answer to one item. Null takes the earlier answer back. */
export interface Step<Answer> {
  id: number;
  answer: Answer | null;
}

export type Send<Answer, Reply> = (step: Step<Answer>, signal: AbortSignal) => Promise<Reply>;

interface State<Answer, Reply> {
  unsaved: Step<Answer>[];
  /** Why the first of them was not saved. */
  error?: ApiError;
  last?: Step<Answer> & { reply: Reply };
}

const PAUSE_BEFORE_REFRESH_MS = 400;
/** A connection that has dropped may never say so. */
const PATIENCE_MS = 15_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 10_000;

export const patience = () => AbortSignal.timeout(PATIENCE_MS);

/** Whether asking again, unchanged, may work. */
export const mayPass = ({ status }: ApiError) => [0, 408, 429].includes(status) || status >= 500;

export const retryDelay = (failures: number) =>
  Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);

/** Saves answers in the order given. Those not yet saved outlive the screen, and a reload. */
function createOutbox<Answer, Reply>(key: string, send: Send<Answer, Reply>) {
  let state: State<Answer, Reply> = { unsaved: JSON.parse(localStorage.getItem(key) ?? "[]") };
  let sending = false;
  let refreshing: number | undefined;
  let retrying: number | undefined;
  let failures = 0;
  const { subscribe, notify } = createListeners();

  function update(change: Partial<typeof state>) {
    state = { ...state, ...change };
    notify();
    try {
      if (state.unsaved.length) localStorage.setItem(key, JSON.stringify(state.unsaved));
      else localStorage.removeItem(key);
    } catch {
      // The browser's storage is full. The answers are still held here, and are still sent.
    }
  }

  async function flush() {
    if (sending || !state.unsaved.length) return;
    sending = true;
    clearTimeout(refreshing);
    clearTimeout(retrying);
    try {
      for (let step = state.unsaved[0]; step; step = state.unsaved[0]) {
        const reply = await send(step, patience());
        failures = 0;
        update({ unsaved: state.unsaved.slice(1), error: undefined, last: { ...step, reply } });
      }
      refreshing = setTimeout(refresh, PAUSE_BEFORE_REFRESH_MS);
    } catch (error) {
      update({ error: error as ApiError });
      if (mayPass(error as ApiError)) retrying = setTimeout(flush, retryDelay(failures++));
    }
    sending = false;
  }

  addEventListener("online", flush);
  addEventListener("beforeunload", (event) => state.unsaved.length && event.preventDefault());

  return {
    flush,
    read: () => state,
    subscribe,
    add(step: Step<Answer>) {
      update({ unsaved: [...state.unsaved, step] });
      flush();
    },
    dropRefused() {
      if (sending) return;
      update({ unsaved: state.unsaved.slice(1), error: undefined });
      flush();
    },
  };
}

const outboxes = new Map<string, unknown>();

/** `name` must cover all that `send` depends on, since the first `send` for a name is kept. */
export function useOutbox<Answer, Reply>(name: string, send: Send<Answer, Reply>) {
  if (!outboxes.has(name)) outboxes.set(name, createOutbox(`unsaved:${name}`, send));
  const outbox = outboxes.get(name) as ReturnType<typeof createOutbox<Answer, Reply>>;
  useEffect(() => void outbox.flush(), [outbox]);
  return { ...outbox, ...useSyncExternalStore(outbox.subscribe, outbox.read) };
}
