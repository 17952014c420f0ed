import { Stack, Text, Textarea, TextInput } from "@mantine/core";
import { WandSparkles } from "lucide-react";
import type { Api } from "../api/client";
import { useDraftName } from "../datasets/queries";
import { type Scorer, unusedName, useLibrary } from "../evaluators/queries";
import { StartButton } from "../jobs/Planning";
import { useVersions } from "../prompts/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { type Model, NO_MODEL, sendable, withoutSampling } from "../providers/queries";
import { DialogButton } from "../shared/Dialogs";
import { Faults } from "../shared/Faults";
import { Fold } from "../shared/Fold";
import { Loaded } from "../shared/Loaded";
import { Numbers, SPEND_CAPS } from "../shared/Numbers";
import { useDraft } from "../shared/useDraft";
import { useTuningPlan } from "./queries";
import { TuningForecast } from "./TuningForecast";

const CAPS = { max_calls: "600", ...SPEND_CAPS };

interface Choices extends Api<"TuneOptions"> {
  name?: string;
  model?: Model;
}

interface Props {
  judge?: Scorer;
  onDone: () => void;
}

function TuneForm({ judge, onDone }: Props) {
  const [choices = {}, store] = useDraft<Choices>(useDraftName(`tune:${judge?.id ?? "new"}`));
  const set = (change: Choices) => store({ ...choices, ...change });
  const library = useLibrary().data;
  const newest = useVersions().findLast((version) => version.model)?.model;
  const own = judge && "model" in judge.definition ? judge.definition.model : newest;
  const {
    name = unusedName("Drafted judge", library),
    model = withoutSampling(own ?? NO_MODEL),
    reflection_model: writer,
    ...limits
  } = choices;
  const options = { ...limits, reflection_model: writer && sendable(writer) };
  const plan = useTuningPlan(
    judge
      ? { evaluator_id: judge.id, options }
      : { name, model: model.name ? sendable(model) : undefined, options },
    () => {
      set({ name: undefined });
      onDone();
    },
  );
  return (
    <Stack gap="sm">
      <Text c="dimmed">
        {judge
          ? "The optimizer rewrites the judge's criteria to fit people's labels and notes. The judge changes only if you adopt the result."
          : "A model writes criteria from people's labels and notes, and the optimizer tunes them. The judge is then added to this dataset."}{" "}
        Some labels are held out, to measure it fairly.
      </Text>
      <Faults of={plan.error}>
        {!judge && (
          <>
            <TextInput label="Name" value={name} onChange={(e) => set({ name: e.target.value })} />
            <ModelPicker label="Judge's model" value={model} onChange={(model) => set({ model })} />
          </>
        )}
        <ModelPicker
          field="reflection_model"
          label="Reflection model, which writes the criteria"
          value={writer ?? withoutSampling(model)}
          onChange={(reflection_model) => set({ reflection_model })}
        />
        <Fold
          label="Budget and guidance"
          open={Object.values(limits).some(Boolean)}
          fields={Object.keys(CAPS)}
        >
          <Numbers<Choices> fields={CAPS} value={choices} onChange={store} />
          <Textarea
            label="Brief"
            description="Guidance for the reflection model."
            autosize
            value={limits.brief ?? ""}
            onChange={(event) => set({ brief: event.target.value })}
          />
        </Fold>
      </Faults>
      <TuningForecast plan={plan} />
      <StartButton plan={plan} ml="auto">
        {judge ? "Start improving" : "Start drafting"}
      </StartButton>
    </Stack>
  );
}

/** A new judge's name must be one that the library lacks. */
function TuneDialog(props: Props) {
  return <Loaded query={useLibrary()}>{() => <TuneForm {...props} />}</Loaded>;
}

/** Improves the given judge, or else drafts a new one. */
export function TuneButton({ judge }: { judge?: Scorer }) {
  const label = judge ? "Improve this judge" : "Draft a judge from the labels";
  return (
    <DialogButton
      variant="default"
      leftSection={<WandSparkles />}
      title={label}
      width={600}
      content={(close) => <TuneDialog judge={judge} onDone={close} />}
    >
      {label}
    </DialogButton>
  );
}
