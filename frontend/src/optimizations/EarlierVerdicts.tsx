import { Anchor, Group, Table } from "@mantine/core";
import { Link } from "react-router";
import { count, percent } from "../shared/format";
import { Panel } from "../shared/Page";
import { TableHead } from "../shared/TableHead";
import { VerdictChip } from "../shared/VerdictChip";
import { PromoteCandidate } from "./PromoteCandidate";
import type { Run } from "./queries";

/** Those from before the run was given more budget, newest first. */
export function EarlierVerdicts({ run }: { run: Run }) {
  const earlier = run.test ? run.verdicts.slice(0, -1) : run.verdicts;
  if (!earlier.length) return null;
  return (
    <Panel title="Before more budget was added">
      <Table fz="xs" className="stacked">
        <TableHead names={["Budget", "Winner", "Outcome", "Test score", "Report", "Use"]} />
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
                  <Group gap={4}>
                    <VerdictChip verdict={test.verdict} />
                    <VerdictChip verdict={verdict.people?.verdict} by="People" />
                  </Group>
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
