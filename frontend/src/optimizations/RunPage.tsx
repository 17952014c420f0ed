import { inScreenWords } from "../api/fieldNames";
import "./optimizer.css";
import { Button, SimpleGrid, Tabs } from "@mantine/core";
import { Download } from "lucide-react";
import { Link, useParams } from "react-router";
import { describeRevision, useDataset } from "../datasets/queries";
import { describeSpend, JobProgress } from "../jobs/JobProgress";
import { isActive } from "../jobs/queries";
import { Empty } from "../shared/Empty";
import { count } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page } from "../shared/Page";
import { oneOf, useUrl, wholeNumber } from "../shared/useUrl";
import { Account } from "./Account";
import { AddedCases } from "./AddedCases";
import { BestCards } from "./BestCards";
import { CandidatePanel, ChangesFromBaseline } from "./CandidatePanel";
import { CostFront, ProgressChart } from "./Charts";
import { ConfirmWinner } from "./ConfirmWinner";
import { EarlierVerdicts } from "./EarlierVerdicts";
import { ExtendButton } from "./ExtendButton";
import { DraftedJudge } from "./GuidedStep";
import { Leaderboard } from "./Leaderboard";
import { Lineage } from "./Lineage";
import { type Run, useOptimization } from "./queries";
import { Rejections } from "./Rejections";
import { RowGrid } from "./RowGrid";
import { Verdict } from "./Verdict";

const TABS = {
  best: "Best prompt",
  leaderboard: "Leaderboard",
  rows: "Rows by candidate",
  cost: "Quality against cost",
  rejected: "Rejected proposals",
  added: "Added cases",
};

function Search({ run }: { run: Run }) {
  const [params, change] = useUrl();
  const opened = wholeNumber(params.get("candidate"));
  const shared = { run, onOpen: (candidate: number) => change({ candidate }) };
  const charts = (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <ProgressChart run={run} />
      <Lineage {...shared} />
    </SimpleGrid>
  );
  return (
    <>
      <Account {...shared} />
      <BestCards run={run} />
      {/* While it searches, its progress matters most, and afterwards the prompt. */}
      {!run.test && charts}
      <Tabs
        className="panel"
        pt={4}
        keepMounted={false}
        value={oneOf(TABS, params.get("tab"))}
        onChange={(tab) => change({ tab }, { replace: true })}
      >
        <Tabs.List mb="sm">
          {Object.entries(TABS)
            .filter(([value]) => value !== "added" || run.added_cases?.length)
            .map(([value, label]) => (
              <Tabs.Tab key={value} value={value}>
                {label}
              </Tabs.Tab>
            ))}
        </Tabs.List>
        <Tabs.Panel value="best">
          <ChangesFromBaseline run={run} id={run.best_id} />
        </Tabs.Panel>
        <Tabs.Panel value="leaderboard">
          <Leaderboard {...shared} />
        </Tabs.Panel>
        <Tabs.Panel value="rows">
          <RowGrid {...shared} />
        </Tabs.Panel>
        <Tabs.Panel value="cost">
          <CostFront {...shared} />
        </Tabs.Panel>
        <Tabs.Panel value="rejected">
          <Rejections run={run} />
        </Tabs.Panel>
        <Tabs.Panel value="added">
          <AddedCases run={run} />
        </Tabs.Panel>
      </Tabs>
      {run.test && charts}
      {opened !== undefined && (
        <CandidatePanel {...shared} id={opened} onClose={() => change({ candidate: null })} />
      )}
    </>
  );
}

export default function RunPage() {
  const dataset = useDataset();
  return (
    <Loaded query={useOptimization(Number(useParams().optimizationId))}>
      {(run) => (
        <Page
          title={`Optimization ${run.id}`}
          about={[
            count(run.candidates.length, "candidate"),
            count(run.rounds, "round"),
            run.test && describeSpend(run.job),
            describeRevision(run.test?.revision ?? run.job.revision, dataset),
            run.ending && inScreenWords(run.ending),
          ]
            .filter(Boolean)
            .join(" · ")}
          width={1200}
          actions={
            <>
              <Button
                variant="default"
                component={Link}
                to={`/datasets/${run.dataset_id}/optimize`}
              >
                All runs
              </Button>
              {run.test && (
                <Button
                  variant="default"
                  component="a"
                  href={`/api/optimizations/${run.id}/report.md`}
                  download={`optimization-${run.id}.md`}
                  leftSection={<Download />}
                >
                  Report
                </Button>
              )}
              {!isActive(run.job) && <ExtendButton run={run} />}
            </>
          }
        >
          {run.test ? (
            <Verdict run={run} test={run.test} />
          ) : (
            <div className="panel">
              <JobProgress job={run.job} />
            </div>
          )}
          {run.job.kind === "judge_tuning" && <DraftedJudge run={run} />}
          {run.test && run.test.best_id !== 0 && (
            <ConfirmWinner run={run} winner={run.test.best_id} />
          )}
          <EarlierVerdicts run={run} />
          {run.candidates.some(({ rows }) => rows > 0) ? (
            <Search run={run} />
          ) : (
            <Empty
              title="No results yet"
              text={
                isActive(run.job)
                  ? "The baseline is being scored. You can close this tab: the run goes on."
                  : "Resume the run to score the baseline."
              }
            />
          )}
        </Page>
      )}
    </Loaded>
  );
}
