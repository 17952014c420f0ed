import { Anchor, Button, Group, Stack, Table } from "@mantine/core";
import { useState } from "react";
import { inWords } from "../api/fieldNames";
import { Chip } from "../shared/Chip";
import { dollars, duration, percent, whole } from "../shared/format";
import { TableHead } from "../shared/TableHead";
import { EDITS, ranked } from "./candidates";
import { PromoteCandidate } from "./PromoteCandidate";
import type { Candidate, Run } from "./queries";

const STEP = 20;

export interface RunProps {
  run: Run;
  onOpen: (candidateId: number) => void;
}

export function CandidateStatus({ candidate }: { candidate: Candidate }) {
  return (
    <Group gap={4}>
      <Chip tone={candidate.status === "best" ? "good" : "plain"} title={candidate.reason}>
        {inWords(candidate.status)}
      </Chip>
      {candidate.on_front && (
        <Chip tone="good" title="It leads on some rows, categories or evaluators">
          Pareto front
        </Chip>
      )}
    </Group>
  );
}

export function CandidateLink({ id, onOpen }: { id: number; onOpen: RunProps["onOpen"] }) {
  return (
    <Anchor component="button" type="button" inherit fw={500} mih={24} onClick={() => onOpen(id)}>
      Candidate {id}
    </Anchor>
  );
}

export const describeScore = ({ score, uncertainty }: Candidate) =>
  percent(score) + (uncertainty == null ? "" : ` ± ${(100 * uncertainty).toFixed(0)}`);

export function CandidateTable({
  run,
  candidates,
  onOpen,
}: RunProps & { candidates: Candidate[] }) {
  const headers = [
    "Candidate",
    "Made by",
    "Status",
    "Search score",
    "Rows run",
    "Cost",
    "Tokens",
    "Latency",
    "Length",
  ];
  return (
    <Table highlightOnHover fz="xs" verticalSpacing={4} className="stacked">
      <TableHead names={headers} actions />
      <Table.Tbody>
        {candidates.map((candidate) => (
          <Table.Tr key={candidate.id}>
            <Table.Td>
              <CandidateLink id={candidate.id} onOpen={onOpen} />
            </Table.Td>
            <Table.Td>{EDITS[candidate.edit]}</Table.Td>
            <Table.Td>
              <CandidateStatus candidate={candidate} />
            </Table.Td>
            <Table.Td data-label="Search score">{describeScore(candidate)}</Table.Td>
            <Table.Td data-label="Rows run">{whole(candidate.rows)}</Table.Td>
            <Table.Td data-label="Cost">{dollars(candidate.cost)}</Table.Td>
            <Table.Td data-label="Tokens">{whole(candidate.tokens)}</Table.Td>
            <Table.Td data-label="Latency">{duration(candidate.latency)}</Table.Td>
            <Table.Td data-label="Length">{whole(candidate.length)}</Table.Td>
            <Table.Td>
              <PromoteCandidate
                run={run}
                candidate={candidate}
                variant="default"
                size="compact-xs"
                h={24}
              />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

/** The leading candidates with the baseline, and a button for more. */
export function useLeaders(run: Run) {
  const [shown, setShown] = useState(STEP);
  const all = ranked(run);
  const leaders = all.filter(({ id }, place) => place < shown || id === 0);
  const more = leaders.length < all.length && (
    <Button variant="default" mr="auto" onClick={() => setShown(2 * shown)}>
      Show more ({leaders.length} of {all.length})
    </Button>
  );
  return { leaders, more };
}

export function Leaderboard({ run, onOpen }: RunProps) {
  const { leaders, more } = useLeaders(run);
  return (
    <Stack gap="xs">
      <span className="caption">
        Scores are estimates for all search rows, with one standard deviation in points. They draw
        on prompts with the same changes, so few rows may be run. Cost, tokens and latency are for
        one row.
      </span>
      <CandidateTable run={run} candidates={leaders} onOpen={onOpen} />
      {more}
    </Stack>
  );
}
