import { Button, Table } from "@mantine/core";
import { Link, useParams } from "react-router";
import { inScreenWords } from "../api/fieldNames";
import { describeSpend, JobProgress } from "../jobs/JobProgress";
import { sectionsOf } from "../prompts/keys";
import { Chip } from "../shared/Chip";
import { DiffView } from "../shared/DiffView";
import { count, duration, percent, points, whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page, Panel } from "../shared/Page";
import { TableHead } from "../shared/TableHead";
import { type Downsizing, useDownsizing } from "./queries";
import { Verdict } from "./Verdict";

const STATUSES = {
  waiting: "Waiting",
  searching: "Searching",
  in: "Still in",
  out: "Out",
  chosen: "Chosen",
};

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
        <TableHead names={headers} />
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
