import { Group, Select, Stack } from "@mantine/core";
import { useDraftName } from "../datasets/queries";
import type { Plan } from "../jobs/usePlan";
import { type Version, versionOptions } from "../prompts/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { isLocal, NO_MODEL, sendable, withoutSampling } from "../providers/queries";
import { NumberField } from "../shared/NumberField";
import { useDraft } from "../shared/useDraft";
import { MoreOptions } from "./MoreOptions";
import type { Options } from "./queries";

interface Draft {
  baseline?: number;
  others: number[];
  options: Options;
}

export function useSetupDraft() {
  const [draft = { others: [], options: {} }, store] = useDraft<Draft>(useDraftName("optimize"));
  return [draft, store] as const;
}

/** The settings of the next run, which outlive a reload, and the request that they make. */
export function useSetup(versions: Version[], newest: Version) {
  const [draft, store] = useSetupDraft();
  const baseline = versions.find((version) => version.id === draft.baseline) ?? newest;
  const others = draft.others.filter((other) => other !== baseline.id);
  // A reflection takes a local model a minute, and is seldom usable.
  const reflectsLocally = isLocal(draft.options.reflection_model ?? baseline.model);
  const options = {
    max_calls: isLocal(baseline.model) ? 400 : 1000,
    max_reflections: reflectsLocally ? 4 : undefined,
    ...draft.options,
  };
  const set = (change: Options) => store({ ...draft, options: { ...draft.options, ...change } });
  const reflection = options.reflection_model;
  const request = {
    versions: [baseline.id, ...others],
    options: {
      ...options,
      reflection_model: reflection && sendable(reflection),
      locked: options.locked?.filter((passage) => passage.trim()),
    },
  };
  const obstacle = baseline.agent?.command_line_only
    ? baseline.agent.kind === "program"
      ? "This program runs only in the notebook or script that defines it. Call promptgrove.optimize there."
      : "This agent runs only from the command line. Use promptgrove optimize with its experiment file."
    : undefined;
  const hindered = (plan: Plan) =>
    obstacle ? { ...plan, canStart: false, error: new Error(obstacle) } : plan;
  return { versions, draft, store, baseline, others, options, set, request, hindered };
}

export type Setup = ReturnType<typeof useSetup>;

export function SetupFields({ setup }: { setup: Setup }) {
  const { versions, draft, store, baseline, others, options, set } = setup;
  return (
    <>
      <Group grow align="flex-start" gap="xs">
        <Select
          label="Start from"
          description="The baseline to beat."
          data={versionOptions(versions)}
          value={String(baseline.id)}
          onChange={(next) => store({ ...draft, baseline: Number(next) })}
        />
        <NumberField
          field="max_calls"
          description={`To the ${baseline.agent ? "agent" : "prompt's model"}, final test included.`}
          placeholder="1000"
          min={1}
          allowDecimal={false}
          value={options.max_calls}
          onChange={(max_calls) => set({ max_calls })}
        />
      </Group>
      <ModelPicker
        field="reflection_model"
        label="Reflection model, which writes new prompts"
        value={options.reflection_model ?? withoutSampling(baseline.model ?? NO_MODEL)}
        onChange={(reflection_model) => set({ reflection_model })}
      />
      <Stack gap={0}>
        <MoreOptions
          options={options}
          onChange={set}
          starts={{
            choices: versions.filter((version) => version !== baseline),
            chosen: others,
            onChange: (next) => store({ ...draft, others: next }),
          }}
        />
      </Stack>
    </>
  );
}
