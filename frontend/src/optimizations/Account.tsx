import { Button, List, Stack, Title } from "@mantine/core";
import { Notice } from "../shared/Notice";
import { Warnings } from "../shared/Warnings";
import type { RunProps } from "./Leaderboard";

export function Changes({ changes }: { changes: string[] }) {
  return (
    <List size="sm" spacing={4} className="prose">
      {changes.map((change) => (
        <List.Item key={change}>{change}</List.Item>
      ))}
    </List>
  );
}

/** What the search changed and why, a shorter prompt if it found one, and what went amiss. */
export function Account({ run, onOpen }: RunProps) {
  const { changes, shorter, notices } = run;
  return (
    <>
      <Warnings of={notices} />
      {run.test && changes.length > 0 && (
        <Stack component="section" aria-label="What changed, and why" className="panel" gap="xs">
          <Title order={3}>What changed, and why</Title>
          <Changes changes={changes} />
          {shorter && (
            <Notice
              action={
                <Button variant="default" onClick={() => onOpen(shorter.candidate_id)}>
                  See the shorter prompt
                </Button>
              }
            >
              {shorter.sentence}
            </Notice>
          )}
        </Stack>
      )}
    </>
  );
}
