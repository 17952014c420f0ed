import { MultiSelect, Stack, Text } from "@mantine/core";
import { Boxes, Play } from "lucide-react";
import { api, ask, inDataset } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import { Estimate, StartButton } from "../jobs/Planning";
import { usePlan } from "../jobs/usePlan";
import { type Version, versionOptions } from "../prompts/queries";
import type { Model } from "../providers/queries";
import { DialogButton } from "../shared/Dialogs";
import { Faults } from "../shared/Faults";
import { count, dollars } from "../shared/format";
import { useDraft } from "../shared/useDraft";
import { chosenAmong, ModelList } from "./ModelList";

interface Props {
  versions: Version[];
  /** Is given the versions whose prompts were chosen, and then those that now run. */
  onStarted?: (versions: number[]) => void;
}

function TryForm({ versions, onStarted }: Props) {
  const params = inDataset(useDataset().id);
  const [models = [], setModels] = useDraft<Model[]>(useDraftName("matrix"));
  const [chosen, setPrompts] = useDraft<number[]>(useDraftName("matrix prompts"));
  const known = versions.map(({ id }) => id);
  const prompts = chosen?.filter((id) => known.includes(id)) ?? known.slice(-1);
  const body = { versions: prompts, models: chosenAmong(models) };
  const isComplete = prompts.length > 0 && body.models.length > 0;
  const plan = usePlan(["matrix", params], isComplete ? body : null, {
    forecast: (body) =>
      ask(api.POST("/api/datasets/{dataset_id}/matrix/forecast", { params, body })),
    start: (body) => ask(api.POST("/api/datasets/{dataset_id}/matrix", { params, body })),
    onDone(started) {
      setPrompts(undefined);
      onStarted?.([...prompts, ...started.versions]);
    },
  });
  return (
    <Stack gap="sm">
      <Text c="dimmed">
        Each prompt is saved as a version on each model, and run on all rows. What has run before is
        not paid for again.
      </Text>
      <MultiSelect
        label="Prompts"
        data={versionOptions(versions)}
        value={prompts.map(String)}
        onChange={(ids) => setPrompts(ids.map(Number))}
      />
      <Faults of={plan.error}>
        <ModelList label="Model" models={models} onChange={setModels} />
      </Faults>
      <Estimate plan={plan} lacking="Choose a prompt and a model.">
        {({ task_calls, judge_calls, cost }) => (
          <span className="caption">
            {count(task_calls + judge_calls, "call")}, cost {dollars(cost)}
          </span>
        )}
      </Estimate>
      <StartButton plan={plan} ml="auto" leftSection={<Play />}>
        Run all
      </StartButton>
    </Stack>
  );
}

export function TryModels({ versions, onStarted }: Props) {
  const prompts = versions.filter(({ model }) => model);
  const form = (close: () => void) => (
    <TryForm
      versions={prompts}
      onStarted={(started) => {
        close();
        onStarted?.(started);
      }}
    />
  );
  return (
    <DialogButton
      variant="default"
      leftSection={<Boxes />}
      disabled={!prompts.length}
      title="Try several models"
      width={560}
      content={form}
    >
      Try models
    </DialogButton>
  );
}
