import { useState } from "react";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import type { Step } from "./outbox";
import { useDeck } from "./useDeck";

export type Answer = Omit<Api<"Vote">, "author"> | "skip";

const BATCH = 20;
const MOST_REASONS = 9;

async function save(author: string, { id, answer }: Step<Answer>) {
  const params = { path: { output_id: id } };
  const route = "/api/outputs/{output_id}/vote";
  if (answer === null) await ask(api.DELETE(route, { params: { ...params, query: { author } } }));
  else if (answer === "skip")
    await ask(api.POST("/api/outputs/{output_id}/skip", { params, body: { author } }));
  else return ask(api.PUT(route, { params, body: { author, ...answer } }));
}

export function useQueue(author: string, versions: number[]) {
  const { id } = useDataset();
  const [atStart, setAtStart] = useState<Api<"Queue">>();
  const deck = useDeck({
    name: useDraftName(`votes:${author}`),
    idOf: (item: Api<"QueueItem">) => item.output_id,
    send: (step: Step<Answer>) => save(author, step),
    async deal(held) {
      const params = { ...inDataset(id), query: { author, versions, held, count: BATCH } };
      const queue = await ask(api.GET("/api/datasets/{dataset_id}/queue", { params }));
      setAtStart((first) => first ?? queue);
      return queue.items;
    },
  });
  const votes = deck.answered.flatMap(({ answer }) => (answer === "skip" ? [] : [answer]));
  const given = votes.flatMap(({ thumb, note }) => (thumb === "down" && note ? [note] : []));
  const earlier = atStart?.recent_reasons.toReversed() ?? [];
  return {
    ...deck,
    labelled: (atStart?.labelled ?? 0) + votes.length,
    // Oldest first, so that using a reason does not change its key.
    reasons: [...new Set([...earlier, ...given])].slice(-MOST_REASONS),
  };
}

export type Queue = ReturnType<typeof useQueue>;
