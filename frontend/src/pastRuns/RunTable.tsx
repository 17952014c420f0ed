import { Anchor, Group, Stack, Table, Text, VisuallyHidden } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { describeSpend, JobStatus } from "../jobs/JobProgress";
import { isActive } from "../jobs/queries";
import { Confirm } from "../shared/Confirm";
import { percent, when } from "../shared/format";
import { IconButton } from "../shared/IconButton";
import { Loaded } from "../shared/Loaded";
import { Panel } from "../shared/Page";
import { Pager } from "../shared/Pager";
import { VerdictChip } from "../shared/VerdictChip";
import { deleteRun, KINDS, type Kind, type PastRun, RUNS_PER_PAGE, usePastRuns } from "./queries";

function Finding({ finding }: { finding: Api<"RunFinding"> }) {
  const scores = [finding.baseline, finding.score].filter((score) => score !== null);
  return (
    <Stack gap={2}>
      <Group gap={6}>
        <VerdictChip verdict={finding.verdict} />
        <VerdictChip verdict={finding.people} by="People" />
        {scores.length > 0 && (
          <Text size="xs" fw={600}>
            {scores.map(percent).join(" → ")}
          </Text>
        )}
      </Group>
      <span className="caption prose">{finding.sentence}</span>
    </Stack>
  );
}

function Line({ run, onDelete }: { run: PastRun; onDelete: () => void }) {
  const { job } = run;
  return (
    <Table.Tr style={{ verticalAlign: "top" }}>
      <Table.Td className="prose">
        <Anchor component={Link} to={run.page} inherit fw={500}>
          {run.title}
        </Anchor>
        <div className="caption">{KINDS[run.kind].name}</div>
      </Table.Td>
      <Table.Td data-wide>
        <Stack gap={8} align="flex-start">
          {job.status !== "completed" && <JobStatus job={job} />}
          {job.status === "failed" && (
            <span className="caption prose">{inScreenWords(job.error ?? "")}</span>
          )}
          {[...run.findings.entries()].toReversed().map(([number, finding]) => (
            <Finding key={number} finding={finding} />
          ))}
        </Stack>
      </Table.Td>
      <Table.Td>
        {when(job.created_at)}
        <div className="caption">{describeSpend(job)}</div>
      </Table.Td>
      <Table.Td ml="auto">
        <IconButton label={`Delete ${run.title}`} disabled={isActive(job)} onClick={onDelete}>
          <Trash2 />
        </IconButton>
      </Table.Td>
    </Table.Tr>
  );
}

interface Props {
  title: string;
  kind?: Kind;
  /** Shown in place of the whole panel while there is no run. */
  empty?: ReactNode;
}

/** The dataset's runs, of one kind or of all. */
export function RunTable({ title, kind, empty }: Props) {
  const [page, setPage] = useState(1);
  const [doomed, setDoomed] = useState<PastRun>();
  const query = usePastRuns(kind, page);
  if (page > 1 && query.data?.items.length === 0 && !query.isPlaceholderData) setPage(page - 1);
  if (!empty && query.isPending) return null;
  return (
    <Loaded query={query}>
      {({ total, items }) =>
        total ? (
          <Panel title={title}>
            <Table highlightOnHover fz="xs" className="stacked" layout="fixed">
              <Table.Thead>
                <Table.Tr>
                  <Table.Th w="24%">Run</Table.Th>
                  <Table.Th>Result</Table.Th>
                  <Table.Th w="26%">Started</Table.Th>
                  <Table.Th w={48}>
                    <VisuallyHidden>Delete</VisuallyHidden>
                  </Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {items.map((run) => (
                  <Line key={`${run.kind} ${run.id}`} run={run} onDelete={() => setDoomed(run)} />
                ))}
              </Table.Tbody>
            </Table>
            <Pager page={page} size={RUNS_PER_PAGE} total={total} onChange={setPage} />
            {doomed && (
              <Confirm
                title={`Delete “${doomed.title}”?`}
                text={KINDS[doomed.kind].deleting}
                verb="Delete the run"
                action={() => deleteRun(doomed)}
                onClose={() => setDoomed(undefined)}
              />
            )}
          </Panel>
        ) : (
          empty
        )
      }
    </Loaded>
  );
}
