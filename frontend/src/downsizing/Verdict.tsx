import { Button, Group, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { PromoteButton } from "../prompts/PromoteButton";
import { promoteVersion } from "../prompts/queries";
import { count, dollars, percent, perThousand, points, whole } from "../shared/format";
import { Stat } from "../shared/Stat";
import { VerdictChip } from "../shared/VerdictChip";
import { Warnings } from "../shared/Warnings";
import type { Downsizing } from "./queries";

export function Verdict({ run, result }: { run: Downsizing; result: Api<"Finding"> }) {
  const { test, saving } = result;

  const isNoWorse = result.verdict === "no_worse";
  return (
    <Stack component="section" aria-label="Verdict" className="panel" gap="sm">
      <Group justify="space-between" align="flex-start">
        <div style={{ flex: "1 1 300px" }}>
          <VerdictChip verdict={result.verdict} />
          <Text size="lg" fw={500} mt={4} className="prose">
            {result.sentence}
          </Text>
          <Text size="xs" c="dimmed">
            {run.decided_by === "evaluators" && run.basis}
          </Text>
        </div>
        <Group gap="xs">
          <Button
            variant="default"
            component={Link}
            to={`/datasets/${run.dataset_id}/compare/${run.comparison_id}`}
          >
            Rows and report
          </Button>
          <PromoteButton
            variant={isNoWorse ? undefined : "default"}
            subject={run.candidate?.model?.name ?? ""}
            warning={
              isNoWorse ? undefined : "The test rows have not shown it to be within the margin."
            }
            send={(body) => promoteVersion(run.candidate?.id ?? 0, body)}
          />
        </Group>
      </Group>
      <Group gap={40} align="flex-start" style={{ rowGap: 8 }}>
        <Stat
          label={`On ${count(test.rows, "untouched test row")}`}
          note={`${whole(test.improved)} improved, ${whole(test.regressed)} regressed`}
        >
          {test.baseline == null
            ? `${points(test.difference ?? 0)} points`
            : `${percent(test.baseline)} → ${percent(test.candidate)}`}
        </Stat>
        {saving && (
          <>
            <Stat label="1,000 calls" note="the whole prompt counted">
              {perThousand(saving.present_cost)} → {perThousand(saving.candidate_cost)}
            </Stat>
            <Stat
              label="Saving"
              note={
                saving.per_month == null
                  ? "for a million calls"
                  : `a month, at ${count(run.options.monthly_calls ?? 0, "call")}`
              }
            >
              {dollars(saving.per_month ?? 1e6 * saving.per_call)}
            </Stat>
            {saving.payback_calls != null && (
              <Stat label="Paid for after" note={`the search cost ${dollars(run.job.spend.cost)}`}>
                {count(saving.payback_calls, "call")}
              </Stat>
            )}
          </>
        )}
      </Group>
      <Warnings of={test.caveats} />
    </Stack>
  );
}
