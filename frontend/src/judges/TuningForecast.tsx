import { SimpleGrid } from "@mantine/core";
import type { Api } from "../api/client";
import { Estimate } from "../jobs/Planning";
import type { Plan } from "../jobs/usePlan";
import { count, dollars, whole } from "../shared/format";
import { Stat } from "../shared/Stat";
import { Warnings } from "../shared/Warnings";

function Figures({ forecast }: { forecast: Api<"TuningForecast"> }) {
  return (
    <>
      <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
        <Stat label="Labels" note="to learn from">
          {whole(forecast.tuning_labels)}
        </Stat>
        <Stat label="Held out" note="to measure it on">
          {whole(forecast.held_out_labels)}
        </Stat>
        <Stat label="Calls" note="at most">
          {whole(forecast.judge_calls + forecast.reflection_calls)}
        </Stat>
        <Stat label="Cost" note={count(forecast.tokens, "token")}>
          {dollars(forecast.cost)}
        </Stat>
      </SimpleGrid>
      <Warnings of={forecast.caveats} />
    </>
  );
}

export function TuningForecast({ plan }: { plan: Plan<Api<"TuningForecast">> }) {
  return <Estimate plan={plan}>{(forecast) => <Figures forecast={forecast} />}</Estimate>;
}
