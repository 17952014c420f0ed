import { usePaidRequest } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { draftNamed, storeDraft, useDraft } from "../shared/useDraft";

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

/** By draft. The writing goes on when its screen is left, and can be stopped on return. */
const writing = new Map<string, AbortController>();

/** Gives what the server had to say about a shortfall. */
async function writeAll(
  draftName: string,
  { count = CASES_PER_REQUEST, ...request }: Api<"CasesRequest">,
) {
  const controller = new AbortController();
  const { signal } = controller;
  writing.set(draftName, controller);
  // The list may be edited while a request is under way.
  const entries = () => draftNamed<Entry[]>(draftName) ?? [];
  for (let written = 0; written < count; ) {
    const earlier = entries()
      .map((entry) => entry.written)
      .filter(isComplete);
    const body = {
      ...request,
      count: Math.min(count - written, CASES_PER_REQUEST),
      earlier: earlier.slice(-MOST_CASES),
    };
    const reply = await ask(api.POST("/api/cases/generate", { body, signal })).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!reply) break;
    storeDraft(draftName, [
      ...entries(),
      ...reply.cases.map((one) => ({ written: one, kept: true })),
    ]);
    if (reply.notices.length) return reply.notices;
    written += reply.cases.length;
  }
  return [];
}

/** The cases under review, which outlive a reload, and the requests that add to them. */
export function useCases(draftName: string) {
  const [entries = [], store] = useDraft<Entry[]>(draftName);
  const write = usePaidRequest(
    draftName,
    ({ request }: { request: Api<"CasesRequest">; had: number }) => writeAll(draftName, request),
  );
  return {
    entries,
    setEntries: (next: Entry[]) => store(next.length ? next : undefined),
    write: {
      ...write,
      start: (request: Api<"CasesRequest">) => write.start({ request, had: entries.length }),
    },
    done: entries.length - (write.input?.had ?? 0),
    stop: () => writing.get(draftName)?.abort(),
  };
}

export type Cases = ReturnType<typeof useCases>;
