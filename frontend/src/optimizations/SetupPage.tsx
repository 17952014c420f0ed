import { Button, Group, Select, SimpleGrid, Stack } from "@mantine/core";
import { Sprout } from "lucide-react";
import { Link, useNavigate } from "react-router";
import { useChange } from "../api/cache";
import { api, ask, inDataset } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import { NoEvaluators } from "../evaluators/NoEvaluators";
import { useScorers } from "../evaluators/queries";
import { useVersions, type Version, versionOptions } from "../prompts/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { sendable, withoutSampling } from "../providers/queries";
import { useTrial } from "../runs/Trial";
import { Empty } from "../shared/Empty";
import { Loaded } from "../shared/Loaded";
import { ErrorNotice } from "../shared/Notice";
import { NumberField } from "../shared/NumberField";
import { Page, Panel } from "../shared/Page";
import { useDraft } from "../shared/useDraft";
import { ForecastPanel, useForecast } from "./ForecastPanel";
import { MoreOptions } from "./MoreOptions";
import { PastRuns } from "./PastRuns";
import type { Options } from "./queries";

interface Setup {
  baseline?: number;
  others: number[];
  options: Options;
}

function SetupForm({ versions, newest }: { versions: Version[]; newest: Version }) {
  const { id } = useDataset();
  const navigate = useNavigate();
  const [setup = { others: [], options: {} }, store] = useDraft<Setup>(useDraftName("optimize"));
  const baseline = versions.find((version) => version.id === setup.baseline) ?? newest;
  const others = setup.others.filter((other) => other !== baseline.id);
  const options = {
    max_calls: baseline.model?.name.startsWith("local/") ? 400 : 1000,
    ...setup.options,
  };
  const set = (change: Options) => store({ ...setup, options: { ...setup.options, ...change } });
  const reflection = options.reflection_model;
  const body = {
    versions: [baseline.id, ...others],
    options: {
      ...options,
      reflection_model: reflection && sendable(reflection),
      locked: options.locked?.filter((passage) => passage.trim()),
    },
  };
  const trial = useTrial();
  const forecast = useForecast(body, trial.data?.output.latency);
  const start = useChange(
    () =>
      ask(api.POST("/api/datasets/{dataset_id}/optimizations", { params: inDataset(id), body })),
    {
      inline: true,
      onDone: (run) => {
        store({ ...setup, baseline: undefined });
        navigate(`/datasets/${id}/optimize/${run.id}`);
      },
    },
  );
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
      <Panel
        title="New run"
        actions={
          <Button variant="subtle" size="compact-xs" h={24} onClick={() => store(undefined)}>
            Use the defaults
          </Button>
        }
      >
        <Group grow align="flex-start" gap="xs">
          <Select
            label="Start from"
            description="The baseline to beat."
            data={versionOptions(versions)}
            value={String(baseline.id)}
            onChange={(next) => store({ ...setup, baseline: Number(next) })}
          />
          <NumberField
            label="Budget in calls"
            description="To the prompt's model, final test included."
            placeholder="1000"
            min={1}
            allowDecimal={false}
            value={options.max_calls}
            onChange={(max_calls) => set({ max_calls })}
          />
        </Group>
        <ModelPicker
          label="Model that writes new prompts"
          value={reflection ?? withoutSampling(baseline.model ?? { name: "" })}
          onChange={(reflection_model) => set({ reflection_model })}
        />
        <Stack gap={0}>
          <MoreOptions
            options={options}
            onChange={set}
            starts={{
              choices: versions.filter((version) => version !== baseline),
              chosen: others,
              onChange: (next) => store({ ...setup, others: next }),
            }}
          />
        </Stack>
        <ErrorNotice error={forecast.error ?? start.error} />
        <Button
          size="sm"
          leftSection={<Sprout />}
          disabled={forecast.isError}
          loading={start.isPending}
          onClick={() => start.mutate()}
        >
          Start optimizing
        </Button>
      </Panel>
      <ForecastPanel forecast={forecast} baseline={baseline} trial={trial} />
    </SimpleGrid>
  );
}

export default function SetupPage() {
  const { id } = useDataset();
  const scorers = useScorers().data;
  return (
    <Page
      title="Optimize"
      about="A model reads the prompt's failures and your notes, and writes better prompts. The best one is then tested on rows that the search never saw."
      width={1200}
    >
      <Loaded query={useVersions()}>
        {(all) => {
          const versions = all.filter(({ model }) => model);
          const newest = versions.at(-1);
          if (!newest) {
            return (
              <Empty
                title="There is no prompt to start from"
                text="Save a first version and choose its model. It can be as bare as one column: the optimizer can draft the rest from a description of the task."
              >
                <Button component={Link} to={`/datasets/${id}`}>
                  Write a prompt
                </Button>
              </Empty>
            );
          }
          return (
            <>
              {scorers?.length === 0 ? (
                <NoEvaluators />
              ) : (
                <SetupForm versions={versions} newest={newest} />
              )}
              <PastRuns versions={all} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
