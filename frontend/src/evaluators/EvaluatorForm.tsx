import { Button, Group, TextInput } from "@mantine/core";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import { Faults } from "../shared/Faults";
import { ErrorNotice, Notice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { useDraft } from "../shared/useDraft";
import { requireComplete, withSettingsNamed } from "./definitions";
import { EvaluatorTrial, useEvaluatorTrial } from "./EvaluatorTrial";
import { JudgeFields } from "./JudgeFields";
import { PluginFields } from "./PluginFields";
import {
  createFor,
  type Definition,
  type Evaluator,
  unusedName,
  useLibrary,
  usePlugins,
} from "./queries";
import { RubricFields } from "./RubricFields";

interface Props {
  draftName: string;
  existing?: Evaluator;
  start: Definition;
  onClose: () => void;
}

export function EvaluatorForm({ draftName, existing, start, onClose }: Props) {
  const dataset = useDataset();
  const [stored, store] = useDraft<Api<"NewEvaluator">>(useDraftName(`evaluator:${draftName}`));
  const draft = stored ?? { name: existing?.name ?? "", definition: start };
  const { definition } = draft;
  function define(next: Definition) {
    store({ ...draft, definition: next });
    if (save.isError) save.reset();
  }
  const kind = "function" in definition ? "function" : "rubric" in definition ? "rubric" : "judge";
  const defaultName = unusedName(
    ("function" in definition && definition.function) || kind,
    useLibrary().data,
  );

  function close() {
    store(undefined);
    onClose();
  }
  const save = useChange(
    async () => {
      const body = {
        name: draft.name.trim() || defaultName,
        definition: requireComplete(definition),
      };
      if (!existing) return createFor(dataset.id, body);
      return ask(
        api.PUT("/api/evaluators/{evaluator_id}", {
          params: { path: { evaluator_id: existing.id } },
          body,
        }),
      );
    },
    { inline: true, onDone: close },
  );

  const trial = useEvaluatorTrial(definition);
  const error = withSettingsNamed(save.error, definition, usePlugins().data?.plugins);
  return (
    <Panel title={existing ? `Edit ${existing.name}` : `New ${kind}`}>
      <Faults of={error ?? trial.error}>
        {"function" in definition && <PluginFields value={definition} onChange={define} />}
        {"judge" in definition && <JudgeFields value={definition} onChange={define} />}
        {"rubric" in definition && <RubricFields value={definition} onChange={define} />}
      </Faults>
      <TextInput
        label="Name"
        placeholder={defaultName}
        description="Shown under every output, so keep it short."
        value={draft.name}
        onChange={(event) => store({ ...draft, name: event.target.value })}
      />
      <EvaluatorTrial trial={trial} />
      {existing && (
        <Notice>
          A change applies to every dataset that uses this evaluator. Its old scores show as stale
          until they are scored again.
        </Notice>
      )}
      <ErrorNotice error={error} />
      <Group gap="xs" justify="flex-end">
        <Button variant="default" onClick={close}>
          Discard
        </Button>
        <Button loading={save.isPending} onClick={() => save.mutate()}>
          Save evaluator
        </Button>
      </Group>
    </Panel>
  );
}
