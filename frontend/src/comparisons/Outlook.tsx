import { SimpleGrid } from "@mantine/core";
import type { Api } from "../api/client";
import { count, dollars, whole } from "../shared/format";
import { Notice } from "../shared/Notice";
import { Stat } from "../shared/Stat";
import { Warnings } from "../shared/Warnings";

/** What a comparison would take, and whether its rows are enough. */
export function Outlook({ forecast }: { forecast: Api<"ComparisonForecast"> }) {
  const { rows, task_calls, judge_calls, tokens, cost, sequential, margin, warnings } = forecast;
  const bound = sequential ? ", at most" : "";
  return (
    <>
      <SimpleGrid cols={3}>
        <Stat label={`Rows${bound}`}>{whole(rows)}</Stat>
        <Stat label={`New calls${bound}`} note={`${whole(judge_calls)} of them to judges`}>
          {whole(task_calls + judge_calls)}
        </Stat>
        <Stat label={`Cost${bound}`} note={`about ${count(tokens, "token")}`}>
          {dollars(cost)}
        </Stat>
        {sequential && (
          <>
            <Stat label="Fewest trials" note="if one side wins them all">
              {whole(sequential.fewest_trials)}
            </Stat>
            <Stat
              label="Usual trials"
              note={`if they differ, ${whole(sequential.trials_if_equal)} if not`}
            >
              {whole(sequential.trials_if_different)}
            </Stat>
            <Stat label="Power" note="chance to find a real gain">
              {whole(100 * sequential.power)}%
            </Stat>
          </>
        )}
      </SimpleGrid>
      {margin?.enough && <Notice tone="good">{margin.sentence}</Notice>}
      <Warnings of={warnings} />
    </>
  );
}
