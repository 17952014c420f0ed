import { Button, Text } from "@mantine/core";
import { useEffect } from "react";
import { Link } from "react-router";
import { queryClient, useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { JobProgress } from "../jobs/JobProgress";
import { Chip } from "../shared/Chip";
import { DiffView } from "../shared/DiffView";
import { Fold } from "../shared/Fold";
import { count, when } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { Measures } from "./Measures";
import { NextStep } from "./NextStep";
import { type Tuning, useTunings } from "./queries";

const awaitsAdoption = ({ drafting, adopted, result }: Tuning) =>
  Boolean(result?.changed) && !drafting && !adopted;

function Result({ tuning, result }: { tuning: Tuning; result: Api<"TuningResult"> }) {
  const before = tuning.starting_criteria;
  return (
    <>
      <Text fw={500}>{result.sentence}</Text>
      <Measures now={result.after} before={result.changed ? result.before : null} />
      {result.caveats.map((caveat) => (
        <span key={caveat} className="caption">
          {inScreenWords(caveat)}
        </span>
      ))}
      {result.changed && (
        <Fold label={before ? "What changed" : "Its criteria"} open={awaitsAdoption(tuning)}>
          <DiffView
            before={before ? { criteria: before } : null}
            after={{ criteria: result.criteria }}
          />
        </Fold>
      )}
    </>
  );
}

export function TuningPanel({ tuning, isNewest }: { tuning: Tuning; isNewest?: boolean }) {
  const { id, job, result, drafting, adopted, optimization_id } = tuning;
  const adopt = useChange(
    () => ask(api.POST("/api/tunings/{tuning_id}/adopt", { params: { path: { tuning_id: id } } })),
    { inline: true },
  );
  return (
    <Panel
      title={`${drafting ? "Drafting" : "Improving"} “${tuning.name}”`}
      about={`${count(tuning.tuning_labels, "label")} to learn from, ${tuning.held_out_labels} held out · ${when(tuning.created_at)}`}
      actions={
        <>
          {adopted && <Chip tone="good">{drafting ? "Added to the dataset" : "Adopted"}</Chip>}
          {awaitsAdoption(tuning) && (
            <Button
              variant={result?.verdict === "better" ? "filled" : "default"}
              loading={adopt.isPending}
              onClick={() => adopt.mutate()}
            >
              Adopt the new criteria
            </Button>
          )}
          {optimization_id && (
            <Button
              variant="default"
              component={Link}
              to={`/datasets/${tuning.dataset_id}/optimize/${optimization_id}`}
            >
              Open its optimization
            </Button>
          )}
        </>
      }
    >
      {job.status !== "completed" && <JobProgress job={job} />}
      {isNewest && adopted && !tuning.optimizes && job.status === "completed" && <NextStep />}
      {result && <Result tuning={tuning} result={result} />}
      <ErrorNotice error={adopt.error} />
    </Panel>
  );
}

/** The newest tuning, with the earlier ones folded away. */
export function Tunings() {
  const [newest, ...earlier] = useTunings().data ?? [];
  const saved = newest?.evaluator_id;
  // A draft's job adds an evaluator, and the lists of evaluators do not follow jobs.
  useEffect(() => {
    if (!saved) return;
    for (const list of ["scorers", "evaluators"])
      queryClient.invalidateQueries({ queryKey: [list] });
  }, [saved]);
  if (!newest) return null;
  return (
    <>
      <TuningPanel key={newest.id} tuning={newest} isNewest />
      {earlier.length > 0 && (
        <Fold label={`Earlier drafts and improvements (${earlier.length})`}>
          {earlier.map((tuning) => (
            <TuningPanel key={tuning.id} tuning={tuning} />
          ))}
        </Fold>
      )}
    </>
  );
}
