import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { type Api, api, ask } from "../api/client";
import { useDraft } from "../shared/useDraft";

export type Case = Api<"GeneratedCases">["cases"][number];

/** A dropped case stays in the list, so that it can come back and is not written again. */
export interface Entry {
  written: Case;
  kept: boolean;
}

export const MOST_CASES = 500;
const CASES_PER_REQUEST = 20;

export const isComplete = ({ inputs, category, rubric }: Case) =>
  [...Object.values(inputs), category, rubric].every((text) => text.trim());

/** The cases under review, which outlive a reload, and the requests that add to them. */
export function useCases(draftName: string) {
  const [entries = [], store] = useDraft<Entry[]>(draftName);
  // A request that ends must add to the list as it has been edited since the request began.
  const latest = useRef(entries);
  function setEntries(next: Entry[]) {
    latest.current = next;
    store(next.length ? next : undefined);
  }
  const [done, setDone] = useState(0);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  /** Gives what the server had to say about a shortfall. */
  async function writeAll({ count = CASES_PER_REQUEST, ...request }: Api<"CasesRequest">) {
    running.current = new AbortController();
    const { signal } = running.current;
    for (let written = 0; written < count; ) {
      setDone(written);
      const earlier = latest.current.map((entry) => entry.written).filter(isComplete);
      const body = {
        ...request,
        count: Math.min(count - written, CASES_PER_REQUEST),
        earlier: earlier.slice(-MOST_CASES),
      };
      const reply = await ask(api.POST("/api/cases/generate", { body, signal })).catch((error) => {
        if (!signal.aborted) throw error;
      });
      if (!reply) break;
      setEntries([...latest.current, ...reply.cases.map((one) => ({ written: one, kept: true }))]);
      if (reply.notices.length) return reply.notices;
      written += reply.cases.length;
    }
    return [];
  }
  const write = useMutation({ mutationFn: writeAll });
  return { entries, setEntries, write, done, stop: () => running.current?.abort() };
}

export type Cases = ReturnType<typeof useCases>;
