import { Anchor, Button, Stack } from "@mantine/core";
import { Link } from "react-router";
import { useDataset } from "../datasets/queries";
import { NoEvaluators } from "../evaluators/NoEvaluators";
import { useScorers } from "../evaluators/queries";
import { NarrowedNotice } from "../insights/NarrowedNotice";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJobs } from "../jobs/queries";
import { RateWarnings } from "../judges/PeoplesRates";
import type { Version } from "../prompts/queries";
import type { Summary } from "../runs/queries";
import { useScoreOutputs } from "../runs/RunButton";
import { count } from "../shared/format";
import { Notice } from "../shared/Notice";
import { VERDICTS } from "../shared/VerdictChip";
import { RowsToRun } from "./editing/RowsToRun";
import { NextStep } from "./NextStep";
import type { TableView } from "./useTableView";

interface Props {
  versions: Version[];
  summaries: Summary[];
  filter: TableView["filter"];
}

/** Above the table: runs under way, what to do next, and each version's verdict. */
export function Banners({ versions, summaries, filter }: Props) {
  const dataset = useDataset();
  const runs = useJobs().filter((job) => job.dataset_id === dataset.id && job.kind === "run");
  const newest = Math.max(...runs.map(({ id }) => id));
  const shown = runs.filter(
    (job) => isActive(job) || (job.id === newest && job.status !== "completed"),
  );
  const unscored = summaries.filter((summary) => summary.unscored > 0);
  const baseline = summaries.find(({ version_id }) => version_id === filter.baseline);
  const score = useScoreOutputs();
  const hasScorers = useScorers().data?.length !== 0;
  const only = versions.length === 1 && summaries.length === 1 ? summaries[0] : undefined;
  // The suggested evaluators are functions, so this costs nothing.
  function scoreWhatHasRun() {
    if (!runs.some(isActive)) score.mutate(summaries.filter(({ rows, not_run }) => not_run < rows));
  }
  return (
    <Stack gap={6} px={12} pb={8} mah="35vh" flex="none" style={{ overflowY: "auto" }}>
      {shown.map((job) => (
        <JobProgress key={job.id} job={job} />
      ))}
      <NarrowedNotice version={filter.focus ?? filter.baseline} />
      {!versions.length && (
        <Notice>
          Start with the prompt: adjust it, choose a model and press Save and run. Its outputs then
          fill this table.
        </Notice>
      )}
      {!hasScorers && <NoEvaluators onAdded={scoreWhatHasRun} />}
      {only && !only.unscored && !runs.some(isActive) && <NextStep summary={only} />}
      {!runs.some(isActive) && <RowsToRun versions={versions} summaries={summaries} />}
      {unscored.length > 0 && !runs.some(isActive) && (
        <Notice
          tone="warn"
          action={
            <Button
              variant="default"
              loading={score.isPending}
              onClick={() => score.mutate(unscored)}
            >
              Score them
            </Button>
          }
        >
          {dataset.revision > 1 ? "A row or an evaluator" : "An evaluator"} is new or changed, so
          scores are missing or stale for{" "}
          {count(
            unscored.reduce((sum, one) => sum + one.unscored, 0),
            "output",
          )}
          . A mean is shown once they are scored.
        </Notice>
      )}
      {summaries.map(({ version_id, name, change }) =>
        change?.rows && baseline ? (
          <Notice
            key={version_id}
            tone={VERDICTS[change.verdict].tone}
            action={
              <Anchor
                component={Link}
                to={`/datasets/${dataset.id}/compare?baseline=${baseline.version_id}&challenger=${version_id}`}
                aria-label={`Compare ${name} with ${baseline.name} in full`}
                c="inherit"
                inherit
                underline="always"
                flex="none"
              >
                Compare
              </Anchor>
            }
          >
            {change.sentence}
          </Notice>
        ) : null,
      )}
      <RateWarnings versions={filter.versions} baseline={filter.baseline} />
    </Stack>
  );
}
