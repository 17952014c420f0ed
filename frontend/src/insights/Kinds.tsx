import { Anchor, Box, Button, Group, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJobs } from "../jobs/queries";
import type { Version } from "../prompts/queries";
import { DialogButton } from "../shared/Dialogs";
import { Empty } from "../shared/Empty";
import { count, whole } from "../shared/format";
import { Panel } from "../shared/Page";
import { FindKinds } from "./FindKinds";
import { KindCard } from "./KindCard";
import { useRowsLink } from "./queries";

export function Kinds({ found, version }: { found: Api<"Kinds">; version: Version }) {
  const { kinds, failures, sorted, other, other_id } = found;
  const link = useRowsLink(version.id);
  const job = useJobs().find(({ id, status }) => id === found.job_id && status !== "completed");
  const busy = Boolean(job && isActive(job));

  const rows = (to: string, words: string) => (
    <Anchor component={Link} to={to} inherit underline="always" c="inherit">
      {words}
    </Anchor>
  );
  if (!kinds.length && !failures) {
    return (
      <Empty
        title={`${version.name} has no known failure on the search rows`}
        text="A failure is an output that an evaluator fails, or that people give a thumb down. Only rows that have been run and scored can show one."
      >
        <Button variant="default" component={Link} to={`${link({})}&edit=${version.id}`}>
          Open {version.name} in the workbench
        </Button>
      </Empty>
    );
  }
  return (
    <Stack gap="sm">
      {job && (
        <div className="panel">
          <JobProgress job={job} />
        </div>
      )}
      {!kinds.length && !busy && (
        <Box maw={640} w="100%" mx="auto" mt="md">
          <Panel
            title={
              failures === 1
                ? "What kind is the one failure?"
                : `What do the ${whole(failures)} failures have in common?`
            }
            about="A model reads them with the evaluators' reasons and people's notes, and names a few kinds that you can act on. It never sees the test rows."
          >
            <FindKinds version={version} hasKinds={false} />
          </Panel>
        </Box>
      )}
      {kinds.length > 0 && (
        <Group justify="space-between">
          <Text c="dimmed">
            {whole(sorted)} of{" "}
            {rows(link({ show: "failures", side: "search" }), count(failures, "failure"))} on the
            search rows {sorted === 1 ? "is" : "are"} sorted
            {other > 0 && other_id && (
              <>
                , and{" "}
                {rows(
                  link({ kind: other_id }),
                  `${whole(other)} ${other === 1 ? "fits" : "fit"} no kind`,
                )}
              </>
            )}
            .
          </Text>
          <DialogButton
            variant="default"
            disabled={busy}
            title="Look again"
            width={600}
            content={(close) => <FindKinds version={version} hasKinds onStarted={close} />}
          >
            Look again
          </DialogButton>
        </Group>
      )}
      {kinds.map((kind) => (
        <KindCard
          key={kind.id}
          others={kinds.filter(({ id }) => id !== kind.id)}
          {...{ kind, sorted, version, link }}
        />
      ))}
    </Stack>
  );
}
