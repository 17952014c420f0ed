import { Button, Group, Stack, TextInput } from "@mantine/core";
import { getHotkeyHandler } from "@mantine/hooks";
import { Play } from "lucide-react";
import { useState } from "react";
import { useChange } from "../api/cache";
import { api, ask, inDataset } from "../api/client";
import { Assistant } from "../assistant/Assistant";
import { useDataset } from "../datasets/queries";
import { type PromptDraft, requireKeys } from "../prompts/draft";
import { RequestFields } from "../prompts/editor/RequestFields";
import type { Version } from "../prompts/queries";
import { useProblems, usePromptDraft } from "../prompts/usePromptDraft";
import { ModelPicker } from "../providers/ModelPicker";
import { requireModel } from "../providers/queries";
import { RunButton, useRun } from "../runs/RunButton";
import { Chip } from "../shared/Chip";
import { Faults } from "../shared/Faults";
import { Fold } from "../shared/Fold";
import { count } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { NumberField } from "../shared/NumberField";
import { PromptPreview } from "./PromptPreview";

interface Props {
  parent?: Version;
  start: PromptDraft;
  position: number;
  onPosition: (position: number) => void;
  onSaved: (version: Version) => void;
}

export function PromptEditor({ parent, start, position, onPosition, onSaved }: Props) {
  const dataset = useDataset();
  const { draft, changed, edit: store, discard } = usePromptDraft(parent, start);
  const checked = useProblems(draft);
  const run = useRun();
  const [saved, setSaved] = useState(false);
  const save = useChange(
    async ({ content = draft, thenRun }: { content?: PromptDraft; thenRun?: boolean }) => {
      const { model, repeats, note } = content;
      const body = {
        ...requireKeys(content),
        model: requireModel(model),
        repeats,
        note,
        parent_id: parent?.id,
      };
      const version = await ask(
        api.POST("/api/datasets/{dataset_id}/versions", { params: inDataset(dataset.id), body }),
      );
      if (thenRun) run.mutate({ version });
      return version;
    },
    {
      inline: true,
      onDone: (version) => {
        setSaved(true);
        discard();
        onSaved(version);
      },
    },
  );
  function edit(change: Partial<PromptDraft>) {
    store(change);
    if (save.isError) save.reset();
  }
  function submit() {
    if (save.isPending) return;
    if (changed) save.mutate({ thenRun: true });
    else if (parent) run.mutate({ version: parent });
  }
  // Until the new version's editor takes over, this one would offer to run the old version.
  if (saved) return null;
  return (
    <Stack className="editor" gap={0} onKeyDown={getHotkeyHandler([["mod+Enter", submit]])}>
      {/* What is typed during a save would be dropped with the draft. */}
      <Stack className="editor-fields" gap="sm" inert={save.isPending}>
        <RequestFields draft={draft} problems={checked.problems} onChange={edit} />
        <Assistant
          draft={draft}
          parent={parent}
          onSave={(content) => save.mutateAsync({ content })}
          onEdit={edit}
        />
        <ErrorNotice error={checked.error} />
        <div>
          <Faults of={save.error}>
            <ModelPicker value={draft.model} onChange={(model) => edit({ model })} />
            <Fold label={`${count(draft.repeats, "output")} for each row`} fields={["repeats"]}>
              <NumberField
                field="repeats"
                description="Several outputs average out a model's randomness."
                min={1}
                max={100}
                allowDecimal={false}
                value={draft.repeats}
                onChange={(repeats) => edit({ repeats: repeats || 1 })}
              />
            </Fold>
          </Faults>
        </div>
        <PromptPreview
          draft={draft}
          checked={checked.prompt}
          position={position}
          onPosition={onPosition}
        />
      </Stack>
      <Stack className="editor-actions" gap="xs">
        {save.error && !Object.values(checked.problems).includes(save.error.message) && (
          <ErrorNotice error={save.error} />
        )}
        {changed && (
          <TextInput
            aria-label="Version note"
            placeholder="What changed? (optional)"
            value={draft.note}
            onChange={(event) => edit({ note: event.target.value })}
          />
        )}
        <Group gap="xs">
          {changed || !parent ? (
            <>
              <Button
                leftSection={<Play />}
                title={`Runs ${count(dataset.row_count, "row")}. Ctrl+Enter`}
                loading={save.isPending}
                onClick={submit}
              >
                Save and run
              </Button>
              <Button variant="default" disabled={save.isPending} onClick={() => save.mutate({})}>
                Save only
              </Button>
              {parent && (
                <Button variant="subtle" color="gray" ml="auto" onClick={discard}>
                  Discard edit
                </Button>
              )}
            </>
          ) : (
            <>
              <RunButton version={parent} position={position} />
              <Chip>Edit to make a new version</Chip>
            </>
          )}
        </Group>
      </Stack>
    </Stack>
  );
}
