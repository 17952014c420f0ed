import { Button, Group, Modal, Select, Stack, Text, Textarea } from "@mantine/core";
import { Sparkles } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import type { PromptDraft } from "../prompts/draft";
import type { Version } from "../prompts/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { isLocal, withoutSampling } from "../providers/queries";
import { Faults } from "../shared/Faults";
import { ErrorNotice, Notice } from "../shared/Notice";
import { optionsOf, useUrl } from "../shared/useUrl";
import { Proposal } from "./Proposal";
import { useAssistantRequest, useProposal } from "./request";

const TASKS = {
  auto: "Edit the prompt",
  system: "Edit the system prompt",
  user: "Edit the user message",
  draft: "Draft from the columns",
};

interface Props {
  draft: PromptDraft;
  /** Its failures and notes inform an edit. */
  parent?: Version;
  onSave: (proposed: PromptDraft) => Promise<unknown>;
  onEdit: (proposed: PromptDraft) => void;
}

export function Assistant({ draft, parent, onSave, onEdit }: Props) {
  const [address, changeUrl] = useUrl();
  // Another page may have written a request for it.
  const isCalled = address.has("assistant");
  const [opened, setOpened] = useState(isCalled);
  useEffect(() => {
    if (isCalled) changeUrl({ assistant: null }, { replace: true });
  }, [isCalled, changeUrl]);
  const [request = {}, store] = useAssistantRequest();
  const { wish = "", model = withoutSampling(draft.model) } = request;
  const tasks: Record<string, string> = { ...TASKS };
  for (const { name, description } of draft.tools.map(({ tool }) => tool.function)) {
    if (description !== undefined) tasks[`tool ${name}`] = `Edit the description of ${name}`;
  }
  const task = request.task && request.task in tasks ? request.task : parent ? "auto" : "draft";
  const drafting = task === "draft";
  const ready = drafting || wish.trim() !== "";

  const { proposal, keep, asking } = useProposal(draft, parent);
  const submit = () => ready && asking.start({ task, wish, model });

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // React would carry it on to the editor, where it starts a run.
    event.stopPropagation();
    submit();
  }
  function finish() {
    store({ model: request.model });
    keep(undefined);
    setOpened(false);
  }
  async function accept(proposed: PromptDraft) {
    await onSave(proposed);
    finish();
  }
  return (
    <>
      <Button
        variant="default"
        flex="none"
        leftSection={<Sparkles />}
        onClick={() => setOpened(true)}
      >
        {asking.isPending
          ? "The assistant is writing…"
          : proposal
            ? "See the assistant's proposal"
            : parent
              ? "Ask the assistant for an edit"
              : "Let the assistant draft it"}
      </Button>
      {opened && (
        <Modal
          opened
          size={760}
          title="Prompt assistant"
          onClose={() => setOpened(false)}
          onKeyDown={onKeyDown}
        >
          <Stack gap="sm">
            <Text c="dimmed" size="xs">
              {drafting
                ? "It reads the columns and a few rows, and writes a first prompt."
                : "It reads the prompt, its failures and people's notes, and proposes an edit."}{" "}
              It never sees the test rows.
            </Text>
            <Textarea
              label={drafting ? "What is the task? (optional)" : "What should change?"}
              placeholder={
                drafting
                  ? "Route each support ticket to a queue."
                  : "Shorter, and never promise refunds."
              }
              data-autofocus
              autosize
              minRows={2}
              maxRows={8}
              value={wish}
              onChange={(event) => store({ ...request, wish: event.target.value })}
            />
            <Group gap="xs" align="flex-start" grow>
              <Select
                label="What to do"
                data={optionsOf(tasks)}
                value={task}
                onChange={(next) => store({ ...request, task: next ?? undefined })}
              />
              <Faults of={asking.error}>
                <ModelPicker
                  label="Assistant's model"
                  value={model}
                  onChange={(next) => store({ ...request, model: next })}
                />
              </Faults>
            </Group>
            <Group justify="flex-end">
              <Button
                variant={proposal ? "default" : "filled"}
                disabled={!ready}
                loading={asking.isPending}
                onClick={submit}
              >
                {proposal ? "Propose another" : "Propose"}
              </Button>
            </Group>
            {asking.isPending && isLocal(model) && (
              <Notice>A local model takes a few minutes. You can close this and come back.</Notice>
            )}
            <ErrorNotice error={asking.error} />
            {proposal && (
              <Proposal
                draft={draft}
                proposal={proposal}
                onAccept={accept}
                onEdit={(proposed) => {
                  onEdit(proposed);
                  finish();
                }}
                onDiscard={() => keep(undefined)}
              />
            )}
          </Stack>
        </Modal>
      )}
    </>
  );
}
