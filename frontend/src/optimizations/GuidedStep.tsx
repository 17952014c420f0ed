import { SimpleGrid, Text } from "@mantine/core";
import { WandSparkles } from "lucide-react";
import { Navigate } from "react-router";
import { useDraftName } from "../datasets/queries";
import { unusedName, useLibrary } from "../evaluators/queries";
import { SettingsPanel, StartButton } from "../jobs/Planning";
import { useTuningPlan, useTunings } from "../judges/queries";
import { TuningForecast } from "../judges/TuningForecast";
import { TuningPanel } from "../judges/TuningPanel";
import { ModelPicker } from "../providers/ModelPicker";
import { type Model, NO_MODEL, sendable, withoutSampling } from "../providers/queries";
import { count } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { NotFound } from "../shared/Lost";
import { Notice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { useDraft } from "../shared/useDraft";
import { useUrl } from "../shared/useUrl";
import type { Run } from "./queries";
import { type Setup, SetupFields } from "./SetupFields";

/** For a dataset with labels and no evaluator: one job drafts a judge and optimizes against it. */
export function GuidedStep({ setup, labels }: { setup: Setup; labels: number }) {
  const [, change] = useUrl();
  const [chosen, choose] = useDraft<Model>(useDraftName("guided judge"));
  const model = chosen ?? withoutSampling(setup.baseline.model ?? NO_MODEL);
  const name = unusedName("Drafted judge", useLibrary().data);
  const plan = useTuningPlan(
    { name, model: model.name ? sendable(model) : undefined, optimize: setup.request },
    ({ id }) => change({ tuning: id }),
  );
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
      <SettingsPanel
        plan={plan}
        onReset={() => {
          choose(undefined);
          setup.store(undefined);
        }}
        title="Optimize from your labels"
        about={`No evaluator counts here yet, but there ${labels === 1 ? "is" : "are"} ${count(labels, "label")} to learn one from.`}
      >
        <ModelPicker label="Judge's model" value={model} onChange={choose} />
        <SetupFields setup={setup} />
        <StartButton plan={setup.hindered(plan)} size="sm" leftSection={<WandSparkles />}>
          Draft a judge and optimize
        </StartButton>
      </SettingsPanel>
      <Panel title="What will happen">
        <Text>
          1. A judge is drafted from the labels and notes, and measured on held-out labels.
        </Text>
        <TuningForecast plan={plan} />
        <Text>
          2. The prompt is optimized against that judge. This takes up to{" "}
          {count(setup.options.max_calls ?? 1000, "more call")} to its model, and one to the judge
          for each.
        </Text>
        <Text>3. You can then confirm the winner yourself, blind.</Text>
      </Panel>
    </SimpleGrid>
  );
}

/** Follows the judge's part of the job, and moves on to the optimizer run once that has begun. */
export function GuidedProgress({ id }: { id: number }) {
  return (
    <Loaded query={useTunings()}>
      {(tunings) => {
        const tuning = tunings.find((one) => one.id === id);
        if (!tuning) return <NotFound />;
        if (tuning.optimization_id) return <Navigate to={String(tuning.optimization_id)} replace />;
        return <TuningPanel tuning={tuning} />;
      }}
    </Loaded>
  );
}

/** On a run that began by drafting its judge: how far that judge can be trusted. */
export function DraftedJudge({ run }: { run: Run }) {
  const result = useTunings().data?.find((one) => one.optimization_id === run.id)?.result;
  if (!result) return null;
  return (
    <Notice>
      Scored by a judge drafted from the labels. {[result.sentence, ...result.caveats].join(" ")}
    </Notice>
  );
}
