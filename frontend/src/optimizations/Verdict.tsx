import { Button, Group, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { count, percent, whole } from "../shared/format";
import { VERDICTS, VerdictChip } from "../shared/VerdictChip";
import { tableAddress } from "./candidates";
import { PromoteCandidate } from "./PromoteCandidate";
import type { Run } from "./queries";

export function Verdict({ run, test }: { run: Run; test: Api<"FinalTest"> }) {
  const best = run.candidates[test.best_id];

  return (
    <Group
      component="section"
      aria-label="Verdict"
      className="panel verdict"
      data-tone={VERDICTS[test.verdict].tone}
      gap="12px 28px"
    >
      <div>
        <div className="caption">On {count(test.rows, "untouched test row")}</div>
        <Group gap="xs">
          <span className="verdict-scores">
            <span>{percent(test.baseline)} →</span> {percent(test.candidate)}
          </span>
          <VerdictChip verdict={test.verdict} />
        </Group>
      </div>
      <Stack gap={2} flex="1 1 260px">
        <Text fw={500}>{test.sentence}</Text>
        {test.caveats.map((caveat) => (
          <Text key={caveat} size="xs" c="dimmed">
            {inScreenWords(caveat)}
          </Text>
        ))}
      </Stack>
      {best && best.id !== 0 && (
        <Group gap="xs">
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
