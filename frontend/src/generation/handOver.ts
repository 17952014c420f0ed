import { api, ask, inDataset } from "../api/client";
import type { Dataset } from "../datasets/queries";
import { draftNameIn } from "../datasets/queries";
import type { PromptDraft } from "../prompts/draft";
import { requestOf } from "../prompts/draft";
import type { Model } from "../providers/queries";
import { tagsIn } from "../shared/templateTags";
import { storeDraft } from "../shared/useDraft";

/**
 * Puts the prompt that the cases were written for in the workbench's editor, as a new prompt.
 * One that reads no column is a system prompt, and the row follows it.
 */
export async function offerPrompt(dataset: Dataset, prompt: string, model: Model) {
  const name = draftNameIn(dataset, "prompt:new");
  const readsRow = [...tagsIn(prompt)].length > 0;
  const params = inDataset(dataset.id);
  const starter = readsRow
    ? []
    : (await ask(api.GET("/api/datasets/{dataset_id}/starter", { params }))).messages;
  const messages = [
    { role: readsRow ? "user" : "system", content: prompt },
    ...starter.filter(({ role }) => role !== "system"),
  ];
  const request = requestOf({ messages, tools: null, tool_choice: null, response_format: null });
  storeDraft<PromptDraft>(name, { ...request, model, repeats: 1, note: "" });
}
