import { Button, Group, Stack, Table, Text } from "@mantine/core";
import { Link, useParams } from "react-router";
import { type Api, api, ask } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { VerdictChip } from "../comparisons/Verdict";
import { describeSpend, JobProgress } from "../jobs/JobProgress";
import { sectionsOf } from "../prompts/keys";
import { PromoteButton } from "../prompts/PromoteButton";
import { ofVersion } from "../prompts/queries";
import { Chip } from "../shared/Chip";
import { DiffView } from "../shared/DiffView";
import { count, dollars, duration, percent, points, whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page, Panel } from "../shared/Page";
import { Stat } from "../shared/Stat";
import { Warnings } from "../shared/Warnings";
import { type Downsizing, perThousand, useDownsizing } from "./queries";

const STATUSES = {
  waiting: "Waiting",
  searching: "Searching",
  in: "Still in",
  out: "Out",
  chosen: "Chosen",
};

function Verdict({ run, result }: { run: Downsizing; result: Api<"Finding"> }) {
  const { test, saving } = result;
  const params = ofVersion(run.candidate?.id ?? 0);
  const isNoWorse = result.verdict === "no_worse";
  return (
    <Stack component="section" aria-label="Verdict" className="panel" gap="sm">
      <Group justify="space-between" align="flex-start">
        <div style={{ flex: "1 1 300px" }}>
          <VerdictChip verdict={result.verdict} />
          <Text size="lg" fw={500} mt={4} className="prose">
            {result.sentence}
          </Text>
          <Text size="xs" c="dimmed">
            {run.decided_by === "evaluators" && run.basis}
          </Text>
        </div>
        <Group gap="xs">
          <Button
            variant="default"
            component={Link}
            to={`/datasets/${run.dataset_id}/compare/${run.comparison_id}`}
          >
            Rows and report
          </Button>
          <PromoteButton
            variant={isNoWorse ? undefined : "default"}
            subject={run.candidate?.model?.name ?? ""}
            warning={
              isNoWorse ? undefined : "The test rows have not shown it to be within the margin."
            }
            send={(body) => ask(api.POST("/api/versions/{version_id}/promote", { params, body }))}
          />
        </Group>
      </Group>
      <Group gap={40} align="flex-start" style={{ rowGap: 8 }}>
        <Stat
          label={`On ${count(test.rows, "untouched test row")}`}
          note={`${whole(test.improved)} improved, ${whole(test.regressed)} regressed`}
        >
          {test.baseline == null
            ? `${points(test.difference ?? 0)} points`
            : `${percent(test.baseline)} → ${percent(test.candidate)}`}
        </Stat>
        {saving && (
          <>
            <Stat label="1,000 calls" note="the whole prompt counted">
              {perThousand(saving.present_cost)} → {perThousand(saving.candidate_cost)}
            </Stat>
            <Stat
              label="Saving"
              note={
                saving.per_month == null
                  ? "for a million calls"
                  : `a month, at ${count(run.options.monthly_calls ?? 0, "call")}`
              }
            >
              {dollars(saving.per_month ?? 1e6 * saving.per_call)}
            </Stat>
            {saving.payback_calls != null && (
              <Stat label="Paid for after" note={`the search cost ${dollars(run.job.spend.cost)}`}>
                {count(saving.payback_calls, "call")}
              </Stat>
            )}
          </>
        )}
      </Group>
      <Warnings of={test.caveats} />
    </Stack>
  );
}

function Models({ run }: { run: Downsizing }) {
  const headers = [
    "Model",
    "Standing",
    "Prompt as it is",
    "Best prompt",
    "Cost",
    "Latency",
    "Calls",
  ];
  const gap = (value: number | null) => (value == null ? "–" : points(value));
  return (
    <Panel
      title="Where the budget went"
      about={`Points and cost against ${run.present.model?.name}, on the rows that chose among the models. Only the final test proves anything.`}
    >
      <Table fz="xs" className="stacked">
        <Table.Thead>
          <Table.Tr>
            {headers.map((name) => (
              <Table.Th key={name}>{name}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {run.models.map((one) => (
            <Table.Tr key={JSON.stringify(one.model)}>
              <Table.Th scope="row">{one.model.name}</Table.Th>
              <Table.Td data-wide>
                <Chip tone={one.status === "chosen" ? "good" : "plain"}>
                  {STATUSES[one.status]}
                </Chip>{" "}
                {inScreenWords(one.reason ?? "")}
              </Table.Td>
              <Table.Td data-label="Prompt as it is">{gap(one.gap_as_is)}</Table.Td>
              <Table.Td data-label="Best prompt">
                {gap(one.gap)}{" "}
                {one.rows > 0 && <span className="caption">on {count(one.rows, "row")}</span>}
              </Table.Td>
              <Table.Td data-label="Cost">{percent(one.cost_ratio)}</Table.Td>
              <Table.Td data-label="Latency">{duration(one.latency)}</Table.Td>
              <Table.Td data-label="Calls">{whole(one.calls)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

function Run({ run }: { run: Downsizing }) {
  const { job, present, candidate, result } = run;
  const margin = Number((100 * (run.options.margin ?? 0)).toFixed(2));
  const about = [
    `${present.name} on ${present.model?.name}`,
    `a margin of ${margin} ${margin === 1 ? "point" : "points"}`,
  ];
  return (
    <Page
      title={`Downsize ${run.id}`}
      about={[...about, ...(result ? [describeSpend(job)] : [])].join(" · ")}
      width={1200}
      actions={
        <Button variant="default" component={Link} to={`/datasets/${run.dataset_id}/downsize`}>
          All runs
        </Button>
      }
    >
      {result ? (
        <Verdict run={run} result={result} />
      ) : (
        <div className="panel">
          <JobProgress job={job} />
        </div>
      )}
      <Models run={run} />
      {candidate && (
        <Panel
          title={`The prompt for ${candidate.model?.name}`}
          about={`Changes from ${present.name} are marked.`}
        >
          <DiffView before={sectionsOf(present)} after={sectionsOf(candidate)} />
        </Panel>
      )}
    </Page>
  );
}

export default function RunPage() {
  return (
    <Loaded query={useDownsizing(Number(useParams().downsizingId))}>
      {(run) => <Run run={run} />}
    </Loaded>
  );
}
