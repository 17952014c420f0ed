import { useEffect, useRef, useState } from "react";
import type { ApiError } from "../api/errors";
import { noteChange } from "../api/gestures";
import { mayPass, patience, retryDelay, type Send, useOutbox } from "./outbox";

/** With this many unsaved, no more are dealt, so the ids to leave out still fit one request. */
const MOST_UNSAVED = 30;

interface Source<Item, Answer, Reply> {
  name: string;
  idOf: (item: Item) => number;
  /** The next items, other than those with the given ids. None when all are answered. */
  deal: (held: number[], signal: AbortSignal) => Promise<Item[]>;
  /** More are fetched when only this many are left. */
  refillAt: number;
  send: Send<Answer, Reply>;
}

interface Cards<Item, Answer> {
  waiting: Item[];
  answered: { item: Item; answer: Answer }[];
  supply: "untouched" | "open" | "ended" | Error;
}

/** Items to answer one by one with no wait: they are fetched ahead, and saved behind. */
export function useDeck<Item, Answer, Reply>(source: Source<Item, Answer, Reply>) {
  const { idOf } = source;
  const outbox = useOutbox(source.name, source.send);
  const [cards, setCards] = useState<Cards<Item, Answer>>({
    waiting: [],
    answered: [],
    supply: "untouched",
  });
  const { waiting, answered, supply } = cards;
  const dealing = useRef(false);
  const failures = useRef(0);

  async function refill() {
    dealing.current = true;
    const held = [...waiting.map(idOf), ...outbox.unsaved.map(({ id }) => id)];
    try {
      const items = await source.deal(held, patience());
      failures.current = 0;
      setCards((now) => {
        // An item that was taken back while the request was under way may come twice.
        const known = new Set([...now.waiting, ...now.answered.map(({ item }) => item)].map(idOf));
        const fresh = items.filter((item) => !known.has(idOf(item)));
        const supply = fresh.length ? "open" : "ended";
        return { ...now, waiting: [...now.waiting, ...fresh], supply };
      });
    } catch (error) {
      setCards((now) => ({ ...now, supply: error as Error }));
    }
    dealing.current = false;
  }

  const wanted =
    supply === "untouched"
      ? !outbox.unsaved.length
      : supply === "open" &&
        waiting.length <= source.refillAt &&
        outbox.unsaved.length < MOST_UNSAVED;
  useEffect(() => {
    if (wanted && !dealing.current) refill();
  });

  useEffect(() => {
    if (!(supply instanceof Error && mayPass(supply as ApiError))) return;
    const again = () => setCards((now) => ({ ...now, supply: "open" }));
    const timer = setTimeout(again, retryDelay(failures.current++));
    return () => clearTimeout(timer);
  }, [supply]);

  // What was not to be had ahead of time may be now, such as pairs that someone else has left.
  const lookedAgainAt = useRef(0);
  const isIdle = supply === "ended" && !waiting.length && !outbox.unsaved.length;
  useEffect(() => {
    if (!isIdle || lookedAgainAt.current === answered.length) return;
    lookedAgainAt.current = answered.length;
    setCards((now) => ({ ...now, supply: "open" }));
  }, [isIdle, answered.length]);

  const [current] = waiting;
  return {
    current,
    answered,
    supply,
    outbox,
    answer(answer: Answer) {
      if (!current) return;
      noteChange();
      setCards((now) => ({
        waiting: now.waiting.filter((item) => item !== current),
        answered: [...now.answered, { item: current, answer }],
        supply: now.supply instanceof Error ? "open" : now.supply,
      }));
      outbox.add({ id: idOf(current), answer });
    },
    /** Puts the last item back at the front, and returns what it had been answered. */
    undo() {
      const last = answered.at(-1);
      if (!last) return undefined;
      setCards((now) => ({
        ...now,
        waiting: [last.item, ...now.waiting],
        answered: now.answered.slice(0, -1),
      }));
      outbox.add({ id: idOf(last.item), answer: null });
      return last;
    },
    lookAgain: () => setCards((now) => ({ ...now, supply: "open" })),
  };
}
