import { type ButtonProps, Code, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, ask } from "../api/client";
import { PromoteButton } from "../prompts/PromoteButton";
import { versionQuery } from "../prompts/queries";
import { Chip } from "../shared/Chip";
import type { Candidate, Run } from "./queries";

function doubt({ verdicts }: Run, { id }: Candidate) {
  if (id === 0) return undefined;
  const latest = verdicts.filter(({ test }) => test.best_id === id).pop();
  if (!latest)
    return "This candidate has no verdict on the test rows. Its search score may flatter it.";
  if (latest.people?.verdict === "worse")
    return "In a blind comparison, people preferred the baseline.";
  return latest.test.verdict === "better"
    ? undefined
    : "The test rows did not show this prompt to be better than the baseline.";
}

export function PromoteCandidate({
  run,
  candidate,
  ...look
}: { run: Run; candidate: Candidate } & ButtonProps) {
  const baseline = useQuery(versionQuery(run.versions[0] ?? 0)).data;
  // An agent's texts are files in its own folder, which only the command line writes to.
  if (baseline?.agent && baseline.agent.kind !== "program") {
    const isWinner =
      candidate.id !== 0 && run.verdicts.some(({ test }) => test.best_id === candidate.id);
    const which = candidate.id === run.test?.best_id ? "" : ` --candidate ${candidate.id}`;
    return (
      isWinner && (
        <Code title="Writes the winner to the agent's files">
          promptgrove apply --run {run.id}
          {which}
        </Code>
      )
    );
  }
  const params = { path: { optimization_id: run.id, candidate_id: candidate.id } };
  return (
    <Group gap={6}>
      <PromoteButton
        {...look}
        subject={`candidate ${candidate.id}`}
        warning={doubt(run, candidate)}
        send={(body) =>
          ask(
            api.POST("/api/optimizations/{optimization_id}/candidates/{candidate_id}/promote", {
              params,
              body,
            }),
          )
        }
      />
      {candidate.id !== 0 && candidate.version_number && (
        <Chip tone="good">Saved as v{candidate.version_number}</Chip>
      )}
    </Group>
  );
}
