import { Button, Group, Stack, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { PromptDraft } from "../prompts/draft";
import { readDraft, requestOf, requireKeys } from "../prompts/draft";
import { sectionsOf } from "../prompts/keys";
import { DiffView } from "../shared/DiffView";
import { count } from "../shared/format";
import { ErrorNotice, Notice } from "../shared/Notice";
import { merge } from "./merging";
import type { Proposed } from "./request";

interface Props {
  /** The prompt as it is now, which may have been edited since the proposal was asked for. */
  draft: PromptDraft;
  proposal: Proposed;
  onAccept: (proposed: PromptDraft) => Promise<unknown>;
  onEdit: (proposed: PromptDraft) => void;
  onDiscard: () => void;
}

export function Proposal({ draft, proposal, onAccept, onEdit, onDiscard }: Props) {
  const { rows, notes } = proposal;
  const now = readDraft(draft).keys;
  const { value: after, clashes } = merge(proposal.before, now, proposal.after);
  const take = useMutation({
    mutationFn: async (how: "accept" | "edit") => {
      requireKeys(draft);
      const model = draft.model.name ? draft.model : proposal.model;
      const proposed = { ...draft, ...requestOf(after), note: draft.note || proposal.note, model };
      await (how === "accept" ? onAccept : onEdit)(proposed);
    },
  });
  return (
    <Stack
      component="section"
      aria-label="Proposal"
      gap="xs"
      pt="sm"
      style={{ borderTop: "1px solid var(--line)" }}
    >
      <Group justify="space-between">
        <Title order={3}>Proposal</Title>
        <span className="caption">
          {rows
            ? `It read ${count(rows, "row")} and ${count(notes, "note")}.`
            : "There were no failures or notes to read."}{" "}
          The proposal has not been run.
        </span>
      </Group>
      {clashes && (
        <Notice tone="warn">
          You have edited this text since the proposal was written. Taking the proposal replaces
          your edit, as marked below. To keep your edit, propose another.
        </Notice>
      )}
      <DiffView before={sectionsOf(now)} after={sectionsOf(after)} />
      <ErrorNotice error={take.error} />
      <Group gap="xs" justify="flex-end">
        <Button variant="default" onClick={onDiscard}>
          Discard
        </Button>
        {!clashes && (
          <Button variant="default" onClick={() => take.mutate("edit")}>
            Edit it first
          </Button>
        )}
        <Button
          color={clashes ? "red.9" : undefined}
          loading={take.isPending}
          onClick={() => take.mutate("accept")}
        >
          {clashes ? "Replace my edit" : "Accept as a version"}
        </Button>
      </Group>
    </Stack>
  );
}
