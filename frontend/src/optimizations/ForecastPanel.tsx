import { Button, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { Api } from "../api/client";
import { useDataset } from "../datasets/queries";
import { Estimate } from "../jobs/Planning";
import type { Plan } from "../jobs/usePlan";
import type { Version } from "../prompts/queries";
import { tableQuery } from "../runs/queries";
import type { Trial } from "../runs/Trial";
import { TrialResult } from "../runs/Trial";
import { untagged } from "../shared/files";
import { count, dollars, duration, whole } from "../shared/format";
import { Panel } from "../shared/Page";
import { Stat } from "../shared/Stat";
import { Warnings } from "../shared/Warnings";

export const useTrialRow = () =>
  useQuery(tableQuery(useDataset().id, { side: "search", limit: 1 })).data?.rows[0];

interface Props {
  plan: Plan<Api<"OptimizationForecast">>;
  baseline: Version;
  trial: Trial;
}

export function ForecastPanel({ plan, baseline, trial }: Props) {
  const { roles, test_count } = useDataset();
  const row = useTrialRow();
  const { model } = baseline;

  return (
    <Stack>
      <Panel title="What to expect">
        <Estimate plan={plan}>
          {(data) => (
            <>
              <SimpleGrid cols={3}>
                <Stat label="Search rows" note="to learn from">
                  {whole(data.search_rows)}
                </Stat>
                <Stat
                  label="Test rows"
                  note={
                    data.test_rows < test_count
                      ? `of ${whole(test_count)}; a larger budget uses more`
                      : "for the verdict"
                  }
                >
                  {whole(data.test_rows)}
                </Stat>
                <Stat label="Proposals" note="new prompts written">
                  {whole(data.proposals)}
                </Stat>
                <Stat label="Calls" note="judges and reflections included">
                  {whole(data.task_calls + data.judge_calls + data.reflection_calls)}
                </Stat>
                <Stat label="Cost" note={`about ${count(data.tokens, "token")}`}>
                  {dollars(data.cost)}
                </Stat>
                <Stat
                  label="Time"
                  note={
                    data.seconds == null ? (model ? "try a row to find out" : "unknown") : "roughly"
                  }
                >
                  {duration(data.seconds)}
                </Stat>
              </SimpleGrid>
              <Warnings of={data.caveats} />
            </>
          )}
        </Estimate>
      </Panel>
      {model && (
        <Panel
          title="Trial row"
          about={`Check that ${baseline.name} runs and is scored as you mean, before spending the budget.`}
          actions={
            <Button
              variant="default"
              disabled={!row}
              loading={trial.isPending}
              onClick={trial.start}
            >
              Try one row
            </Button>
          }
        >
          <Text size="xs" lineClamp={3}>
            <span className="caption">Row {row?.position} </span>
            {untagged(roles.inputs?.map((column) => row?.cells[column]).join(" · ") ?? "")}
          </Text>
          <TrialResult trial={trial} model={model} />
        </Panel>
      )}
    </Stack>
  );
}
