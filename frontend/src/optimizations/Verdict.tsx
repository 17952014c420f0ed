import { Button, Group, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { Chip } from "../shared/Chip";
import { count, percent, whole } from "../shared/format";
import { Stat } from "../shared/Stat";
import { VERDICTS } from "../shared/verdicts";
import { tableAddress } from "./candidates";
import { PromoteCandidate } from "./PromoteCandidate";
import type { Run } from "./queries";

export function Verdict({ run, test }: { run: Run; test: Api<"FinalTest"> }) {
  const best = run.candidates[test.best_id];
  const { label, tone } = VERDICTS[test.verdict];
  return (
    <Group
      component="section"
      aria-label="Verdict"
      className="panel"
      gap="xl"
      wrap="nowrap"
      align="center"
    >
      <Stack gap={4} flex="none" align="flex-start">
        <Stat label={`On ${count(test.rows, "untouched test row")}`}>
          {percent(test.baseline)} → {percent(test.candidate)}
        </Stat>
        <Chip tone={tone}>{label}</Chip>
      </Stack>
      <Stack gap={2} flex={1}>
        <Text fw={500}>{test.sentence}</Text>
        {test.caveats.map((caveat) => (
          <Text key={caveat} size="xs" c="dimmed">
            {inScreenWords(caveat)}
          </Text>
        ))}
      </Stack>
      {best && best.id !== 0 && (
        <Group gap="xs" flex="none">
          {(["improved", "regressed"] as const).map((show) => (
            <Button
              key={show}
              variant="default"
              component={Link}
              to={tableAddress(run, best, { side: "test", show })}
            >
              {whole(test[show])} {show}
            </Button>
          ))}
          <PromoteCandidate run={run} candidate={best} />
        </Group>
      )}
    </Group>
  );
}
