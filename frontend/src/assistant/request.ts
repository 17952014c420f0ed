import { usePaidRequest } from "../api/cache";
import { api, ask, inDataset } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import type { PromptDraft } from "../prompts/draft";
import { requireKeys } from "../prompts/draft";
import type { PromptKeys } from "../prompts/keys";
import { keysOf } from "../prompts/keys";
import type { Version } from "../prompts/queries";
import type { Model } from "../providers/queries";
import { requireModel } from "../providers/queries";
import { useDraft } from "../shared/useDraft";

const LONGEST_NOTE = 200;

interface Request {
  task?: string;
  wish?: string;
  model?: Model;
}

export interface Proposed {
  before: PromptKeys;
  after: PromptKeys;
  model: Model;
  note: string;
  rows: number;
  notes: number;
}

/** What the assistant is to be asked next. */
export const useAssistantRequest = () => useDraft<Request>(useDraftName("assistant"));

/** The dataset's last proposal stays until it is taken or discarded, since it was paid for. */
export function useProposal(draft: PromptDraft, parent: Version | undefined) {
  const params = inDataset(useDataset().id);
  const name = useDraftName("proposal");
  const [proposal, keep] = useDraft<Proposed>(name);
  const asking = usePaidRequest(name, async ({ task, wish, ...request }: Required<Request>) => {
    const before = requireKeys(draft);
    const model = requireModel(request.model);
    const drafting = task === "draft";
    const answer = await ask(
      drafting
        ? api.POST("/api/datasets/{dataset_id}/assistant/draft", {
            params,
            body: { model, task: wish.trim() || null },
          })
        : api.POST("/api/datasets/{dataset_id}/assistant/edit", {
            params,
            body: { ...before, model, wish, template: task, version_id: parent?.id },
          }),
    );
    const note = drafting ? "Drafted by the assistant" : `Assistant: ${wish.trim()}`;
    keep({
      before,
      // A first draft brings new messages, and leaves the tools and the schema as they are.
      after: drafting ? { ...before, messages: answer.messages } : keysOf(answer),
      model,
      note: [...note].slice(0, LONGEST_NOTE).join(""),
      rows: answer.rows_read.length,
      notes: answer.notes_read,
    });
  });
  return { proposal, keep, asking };
}
