import { Button, SimpleGrid } from "@mantine/core";
import { Sprout } from "lucide-react";
import { Link } from "react-router";
import { api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";
import { NoEvaluators } from "../evaluators/NoEvaluators";
import { useScorers } from "../evaluators/queries";
import { SettingsPanel, StartButton } from "../jobs/Planning";
import { usePlan } from "../jobs/usePlan";
import { useLabelCount } from "../labelling/queries";
import { RunTable } from "../pastRuns/RunTable";
import { keysOf } from "../prompts/keys";
import { useVersions, type Version } from "../prompts/queries";
import { NO_MODEL } from "../providers/queries";
import { useTrial } from "../runs/Trial";
import { Empty } from "../shared/Empty";
import { Loaded } from "../shared/Loaded";
import { Notice } from "../shared/Notice";
import { Page } from "../shared/Page";
import { useGo } from "../shared/useGo";
import { useUrl, wholeNumber } from "../shared/useUrl";
import { ForecastPanel, useTrialRow } from "./ForecastPanel";
import { GuidedProgress, GuidedStep } from "./GuidedStep";
import { type Setup, SetupFields, useSetup } from "./SetupFields";

function SetupForm({ setup }: { setup: Setup }) {
  const { id } = useDataset();
  const go = useGo();
  const { draft, store, baseline, request: body } = setup;
  const params = inDataset(id);
  const { model } = baseline;
  const position = useTrialRow()?.position ?? 1;
  const trial = useTrial({ ...keysOf(baseline), model: model ?? NO_MODEL, position });
  const latency = trial.isStale ? undefined : trial.data?.output.latency;
  const plan = usePlan(["optimization", id, latency], body, {
    forecast: (body) =>
      ask(
        api.POST("/api/datasets/{dataset_id}/optimizations/forecast", {
          params: { ...params, query: { latency } },
          body,
        }),
      ),
    start: (body) => ask(api.POST("/api/datasets/{dataset_id}/optimizations", { params, body })),
    onDone(run) {
      store({ ...draft, baseline: undefined });
      go(`/datasets/${id}/optimize/${run.id}`);
    },
  });
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
      <SettingsPanel title="New run" plan={plan} onReset={() => store(undefined)}>
        <SetupFields setup={setup} />
        <StartButton plan={setup.hindered(plan)} size="sm" leftSection={<Sprout />}>
          Start optimizing
        </StartButton>
      </SettingsPanel>
      <ForecastPanel plan={plan} baseline={baseline} trial={trial} />
    </SimpleGrid>
  );
}

function NextRun({ versions, newest }: { versions: Version[]; newest: Version }) {
  const { id } = useDataset();
  const [params] = useUrl();
  const setup = useSetup(versions, newest);
  const labels = useLabelCount();
  const scorers = useScorers();
  const tuning = wholeNumber(params.get("tuning"));
  if (tuning) return <GuidedProgress id={tuning} />;
  const label = (
    <Button variant="default" component={Link} to={`/datasets/${id}/label`}>
      Label outputs
    </Button>
  );
  return (
    <Loaded query={scorers}>
      {(used) => {
        if (used.some(({ weight }) => weight > 0)) return <SetupForm setup={setup} />;
        return (
          <>
            {labels ? <GuidedStep setup={setup} labels={labels} /> : null}
            {used.length ? (
              <Notice>Every evaluator has a weight of 0. Raise one to optimize against it.</Notice>
            ) : (
              <NoEvaluators />
            )}
            {labels === 0 && (
              <Notice action={label}>
                Or give a few dozen outputs a thumb, and a judge is drafted from those.
              </Notice>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export default function SetupPage() {
  const { id } = useDataset();
  const versions = useVersions().filter(({ model, agent }) => model || agent);
  const newest = versions.at(-1);
  return (
    <Page
      title="Optimize"
      about="A model reads the prompt's failures and your notes, and writes better prompts. The best one is then tested on rows that the search never saw."
      width={1200}
    >
      {newest ? (
        <NextRun versions={versions} newest={newest} />
      ) : (
        <Empty
          title="There is no prompt to start from"
          text="Save a first version and choose its model. It can be as bare as one column: the optimizer can draft the rest from a description of the task."
        >
          <Button component={Link} to={`/datasets/${id}`}>
            Write a prompt
          </Button>
        </Empty>
      )}
      <RunTable title="Past runs" kind="optimization" />
    </Page>
  );
}
