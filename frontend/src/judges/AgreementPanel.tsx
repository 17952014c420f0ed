import "./judges.css";
import { Button, Group, Title } from "@mantine/core";
import { Shield, ShieldQuestion } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useChange } from "../api/cache";
import { api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";
import { type Scorer, useScorers } from "../evaluators/queries";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJobs } from "../jobs/queries";
import { TieNotice } from "../labelling/TieNotice";
import { count, inWords, whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Notice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { Pager } from "../shared/Pager";
import { useUrl, wholeNumber } from "../shared/useUrl";
import { CaseCard } from "./CaseCard";
import { Measures } from "./Measures";
import { type Agreement, CASES_PER_PAGE, type Cell, useAgreements, useCases } from "./queries";
import { TuneButton } from "./TuneButton";
import { CELLS, TwoByTwo } from "./TwoByTwo";

/** The evaluator that the address names, or else the first that has been checked. */
function useChosen() {
  const [params] = useUrl();
  const all = useAgreements().data ?? [];
  const named = wholeNumber(params.get("judge"));
  return all.find((one) => one.evaluator_id === named) ?? all.find((one) => one.rows) ?? all[0];
}

export function AgreementBadge({ evaluatorId }: { evaluatorId: number }) {
  const [, change] = useUrl();
  const own = useAgreements().data?.find((one) => one.evaluator_id === evaluatorId);
  const chosen = useChosen();
  const scorers = useScorers().data;
  if (!own) return null;
  // A judge is in doubt until it has been checked, and a function is not.
  const isFunction = scorers?.some(
    ({ id, definition }) => id === evaluatorId && "function" in definition,
  );
  const checked = own.bad_caught.total > 0;
  return (
    <button
      type="button"
      className="chip"
      data-tone={(own.bad_caught.rate ?? (isFunction ? 1 : 0)) >= 0.5 ? "plain" : "warn"}
      aria-pressed={own === chosen}
      title="Show how it compares with people's labels"
      onClick={() => change({ judge: evaluatorId, cell: null, edit: null })}
    >
      {checked ? <Shield /> : <ShieldQuestion />}
      {own.badge}
    </button>
  );
}

function CaseList({ evaluatorId, cell }: { evaluatorId: number; cell?: Cell }) {
  const [page, setPage] = useState(1);
  const query = useCases(evaluatorId, cell, page);
  const pages = Math.max(1, Math.ceil((query.data?.total ?? 0) / CASES_PER_PAGE));
  if (page > pages) setPage(pages);
  return (
    <Loaded query={query}>
      {({ total, cases }) => (
        <>
          <Title order={3}>
            {cell ? inWords(CELLS[cell].name) : "Disagreements"}: {total ? whole(total) : "none"}
          </Title>
          {cases.map((shown) => (
            <CaseCard key={shown.output_id} shown={shown} />
          ))}
          <Pager page={page} size={CASES_PER_PAGE} total={total} onChange={setPage} />
        </>
      )}
    </Loaded>
  );
}

function Unscored({ agreement: { unscored, evaluator_id } }: { agreement: Agreement }) {
  const { id } = useDataset();
  const job = useJobs().find((one) => one.dataset_id === id && one.kind === "judge_check");
  const check = useChange(() =>
    ask(
      api.POST("/api/datasets/{dataset_id}/agreement/check", {
        params: inDataset(id),
        body: { evaluators: [evaluator_id] },
      }),
    ),
  );
  if (!unscored) return null;
  const action = (
    <Button
      loading={check.isPending}
      disabled={job && isActive(job)}
      onClick={() => check.mutate()}
    >
      Check against labels
    </Button>
  );
  return (
    <>
      <Notice action={action}>It has yet to score {count(unscored, "labelled output")}.</Notice>
      {job && job.status !== "completed" && <JobProgress job={job} />}
    </>
  );
}

export function AgreementPanel({ scorers }: { scorers: Scorer[] }) {
  const { id } = useDataset();
  const [params, change] = useUrl();
  const agreement = useChosen();
  const scorer = scorers.find((one) => one.id === agreement?.evaluator_id);
  if (!agreement || !scorer) return null;
  const { rows, tuned, errors, unscored } = agreement;
  const cell = (Object.keys(CELLS) as Cell[]).find((key) => key === params.get("cell"));
  const labelled = rows + tuned + errors + unscored > 0;
  return (
    <Panel
      title={`“${scorer.name}” against people's labels`}
      about={[
        rows > 0 && `On ${count(rows, "labelled output")}. Click a count to read its outputs.`,
        tuned > 0 && `Left out: ${count(tuned, "label")} that tuned this judge.`,
        !labelled && "Label a few dozen outputs to learn whether its scores can be trusted.",
      ]
        .filter(Boolean)
        .join(" ")}
      actions={
        <>
          <Button variant="default" component={Link} to={`/datasets/${id}/label`}>
            Label outputs
          </Button>
          {labelled && "judge" in scorer.definition && <TuneButton judge={scorer} />}
        </>
      }
    >
      <TieNotice />
      <Unscored agreement={agreement} />
      {errors > 0 && (
        <Notice tone="warn">
          Left out: {count(errors, "output")} that it could not score. {agreement.first_error}
        </Notice>
      )}
      {rows > 0 && (
        <>
          <Group gap="xl">
            <TwoByTwo
              counts={agreement.counts}
              chosen={cell}
              onChoose={(next) => change({ cell: next }, { replace: true })}
            />
            <div style={{ flex: "1 1 420px" }}>
              <Measures now={agreement} />
            </div>
          </Group>
          <CaseList key={`${scorer.id}:${cell}`} evaluatorId={scorer.id} cell={cell} />
        </>
      )}
    </Panel>
  );
}
