import { Button, Checkbox, Group, Select, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { useQueries } from "@tanstack/react-query";
import { GitCompareArrows } from "lucide-react";
import { Link } from "react-router";
import { api, ask, inDataset } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import { Estimate, SettingsPanel, StartButton } from "../jobs/Planning";
import { usePlan } from "../jobs/usePlan";
import { RunTable } from "../pastRuns/RunTable";
import { useVersions, type Version, versionOptions, versionQuery } from "../prompts/queries";
import { Empty } from "../shared/Empty";
import { Page, Panel } from "../shared/Page";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";
import { useUrl, wholeNumber } from "../shared/useUrl";
import { type Judging, JudgingFields, useJudging } from "./JudgingFields";
import { Outlook } from "./Outlook";
import { addressOf, forecastComparison, type Options } from "./queries";
import { inForce, TestFields } from "./TestFields";

interface Draft {
  name: string;
  hypothesis: string;
  judging: Partial<Judging>;
  options: Options;
  fresh?: boolean;
}

const BLANK: Draft = { name: "", hypothesis: "", judging: {}, options: {} };

interface Sides {
  versions: Version[];
  baseline: Version;
  challenger: Version;
}

function SetupForm({ versions, baseline, challenger }: Sides) {
  const { id } = useDataset();
  const go = useGo();
  const [, change] = useUrl();
  const [draft = BLANK, store] = useDraft<Draft>(useDraftName("compare"));
  const { judging, request } = useJudging(draft.judging, baseline.model ?? challenger.model);
  const { fresh = false } = draft;
  const sides = { baseline: baseline.id, challenger: challenger.id };
  const body = request && { ...sides, ...request, fresh, options: inForce(draft.options) };
  const plan = usePlan(["comparison", id], body, {
    forecast: (setup) => forecastComparison(id, setup),
    start(setup) {
      const words = { name: draft.name.trim() || null, hypothesis: draft.hypothesis };
      return ask(
        api.POST("/api/datasets/{dataset_id}/comparisons", {
          params: inDataset(id),
          body: { ...setup, options: { ...setup.options, ...words } },
        }),
      );
    },
    onDone(comparison) {
      store({ ...draft, name: "", hypothesis: "", fresh: false });
      go(addressOf(comparison));
    },
  });

  function picker(side: keyof typeof sides, other: keyof typeof sides, label: string) {
    // Choosing the other side's version swaps the two.
    const choose = (next: number) =>
      change(
        { [side]: next, [other]: next === sides[other] ? sides[side] : sides[other] },
        { replace: true },
      );
    return (
      <Select
        label={label}
        data={versionOptions(versions)}
        value={String(sides[side])}
        onChange={(next) => choose(Number(next))}
      />
    );
  }

  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
      <SettingsPanel title="New comparison" plan={plan} onReset={() => store(undefined)}>
        <Group grow gap="xs">
          {picker("baseline", "challenger", "Baseline")}
          {picker("challenger", "baseline", "Challenger")}
        </Group>
        <Group grow gap="xs" align="flex-start">
          <TextInput
            label="Name"
            placeholder="Heads the reports (optional)"
            value={draft.name}
            onChange={(event) => store({ ...draft, name: event.target.value })}
          />
          <Textarea
            label="Hypothesis"
            placeholder="What you expect, and why (optional)"
            autosize
            maxRows={5}
            value={draft.hypothesis}
            onChange={(event) => store({ ...draft, hypothesis: event.target.value })}
          />
        </Group>
        <JudgingFields
          value={judging}
          onChange={(next) => store({ ...draft, judging: { ...draft.judging, ...next } })}
        />
        <TestFields
          options={draft.options}
          onChange={(next) => store({ ...draft, options: { ...draft.options, ...next } })}
        />
      </SettingsPanel>{" "}
      <Panel
        title="What to expect"
        about={fresh ? undefined : "Stored outputs and scores are used again, at no cost."}
      >
        <Checkbox
          label="Ask for every reply afresh"
          description="For when the model behind a name may have changed"
          checked={fresh}
          onChange={(event) => store({ ...draft, fresh: event.target.checked })}
        />
        <Estimate plan={plan}>{(forecast) => <Outlook forecast={forecast} />}</Estimate>
        <StartButton plan={plan} size="sm" leftSection={<GitCompareArrows />}>
          Start comparing
        </StartButton>
      </Panel>
    </SimpleGrid>
  );
}

/** The address names the two sides, which may be an optimizer's hidden candidates. */
function Setup() {
  const listed = useVersions();
  const { id } = useDataset();
  const [params] = useUrl();
  const named = ["baseline", "challenger"].map((side) => wholeNumber(params.get(side)));
  const unlisted = [...new Set(named)].flatMap((one) =>
    one && !listed.some((version) => version.id === one) ? one : [],
  );
  const hidden = useQueries({ queries: unlisted.map(versionQuery) });
  if (hidden.some(({ isPending }) => isPending)) return null;
  const versions = [
    ...listed,
    ...hidden.flatMap(({ data }) => (data?.dataset_id === id ? data : [])),
  ];
  const [first, second] = named.map((one) => versions.find((version) => version.id === one));
  const challenger = second ?? versions.findLast((version) => version !== first);
  const baseline = first ?? versions.findLast((version) => version !== challenger);
  if (baseline && challenger)
    return <SetupForm versions={versions} baseline={baseline} challenger={challenger} />;
  return (
    <Empty
      title="A comparison needs two versions"
      text="Change the prompt or its model in the workbench, and save that as a second version."
    >
      <Button component={Link} to={`/datasets/${id}`}>
        Open the workbench
      </Button>
    </Empty>
  );
}

export default function ComparePage() {
  return (
    <Page
      title="Compare"
      about="Is one version better than another? Both answer the same rows, and a statistical test gives the verdict."
      width={1200}
    >
      <Setup />
      <RunTable title="Past comparisons" kind="comparison" />
    </Page>
  );
}
