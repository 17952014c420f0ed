import { Anchor, Table } from "@mantine/core";
import { Link } from "react-router";
import { JobStatus } from "../jobs/JobProgress";
import { when } from "../shared/format";
import { Panel } from "../shared/Page";
import { addressOf, useComparisons } from "./queries";
import { VerdictChip } from "./Verdict";

export function PastComparisons() {
  const comparisons = useComparisons().data;
  if (!comparisons?.length) return null;
  return (
    <Panel title="Past comparisons">
      <Table highlightOnHover fz="xs" layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="22%">Name</Table.Th>
            <Table.Th w={130}>Outcome</Table.Th>
            <Table.Th>Finding</Table.Th>
            <Table.Th w={170}>Started</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {comparisons.map((one) => (
            <Table.Tr key={one.id}>
              <Table.Td className="prose">
                <Anchor component={Link} to={addressOf(one)} inherit fw={500}>
                  {one.name}
                </Anchor>
              </Table.Td>
              <Table.Td>
                {one.verdict && one.job.status === "completed" ? (
                  <VerdictChip verdict={one.verdict} />
                ) : (
                  <JobStatus job={one.job} />
                )}
              </Table.Td>
              <Table.Td>{one.sentence}</Table.Td>
              <Table.Td>{when(one.created_at)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
