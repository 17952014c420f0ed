import { Anchor, Group, Table } from "@mantine/core";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { Chip } from "../shared/Chip";
import { count, percent } from "../shared/format";
import { Panel } from "../shared/Page";
import { VERDICTS } from "../shared/verdicts";
import { PromoteCandidate } from "./PromoteCandidate";
import type { Run } from "./queries";

/** The evaluators' verdict, and beside it people's, where they have given one. */
function VerdictChips({ verdict: { test, people } }: { verdict: Api<"RunVerdict"> }) {
  return (
    <Group gap={4}>
      <Chip tone={VERDICTS[test.verdict].tone}>{VERDICTS[test.verdict].label}</Chip>
      {people && (
        <Chip tone={VERDICTS[people.verdict].tone}>People: {VERDICTS[people.verdict].label}</Chip>
      )}
    </Group>
  );
}

/** Those from before the run was given more budget, newest first. */
export function EarlierVerdicts({ run }: { run: Run }) {
  const earlier = run.test ? run.verdicts.slice(0, -1) : run.verdicts;
  if (!earlier.length) return null;
  return (
    <Panel title="Before more budget was added">
      <Table fz="xs" className="stacked">
        <Table.Thead>
          <Table.Tr>
            {["Budget", "Winner", "Outcome", "Test score", "Report", "Use"].map((name) => (
              <Table.Th key={name}>{name}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {[...earlier].reverse().map((verdict) => {
            const { number, test } = verdict;
            const winner = run.candidates[test.best_id];
            return (
              <Table.Tr key={number}>
                <Table.Td>{count(verdict.max_calls, "call")}</Table.Td>
                <Table.Td>
                  <Anchor component={Link} to={`?candidate=${test.best_id}`} inherit>
                    {test.best_id ? `Candidate ${test.best_id}` : "The baseline"}
                  </Anchor>
                </Table.Td>
                <Table.Td title={test.sentence}>
                  <VerdictChips verdict={verdict} />
                </Table.Td>
                <Table.Td>
                  {percent(test.baseline)} → {percent(test.candidate)} on {count(test.rows, "row")}
                </Table.Td>
                <Table.Td>
                  <Anchor
                    href={`/api/optimizations/${run.id}/report.md?verdict=${number}`}
                    download={`optimization-${run.id}-verdict-${number}.md`}
                    inherit
                  >
                    Report of verdict {number}
                  </Anchor>
                </Table.Td>
                <Table.Td>
                  {winner && winner.id !== 0 && (
                    <PromoteCandidate
                      run={run}
                      candidate={winner}
                      variant="default"
                      size="compact-xs"
                    />
                  )}
                </Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
