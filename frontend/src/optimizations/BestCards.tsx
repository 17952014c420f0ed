import { SimpleGrid, Text } from "@mantine/core";
import { dollars, duration, percent, whole } from "../shared/format";
import { Stat } from "../shared/Stat";
import type { Run } from "./queries";

export function BestCards({ run }: { run: Run }) {
  const [baseline, best] = [run.candidates[0], run.candidates[run.best_id]];
  const cards = [
    { key: "score", label: "Search score (optimistic)", format: percent },
    baseline?.cost
      ? ({ key: "cost", label: "Cost for a row", format: dollars } as const)
      : ({ key: "tokens", label: "Tokens for a row", format: whole } as const),
    { key: "latency", label: "Latency", format: duration },
    { key: "length", label: "Characters in the prompt", format: whole },
  ] as const;
  return (
    <SimpleGrid
      cols={{ base: 2, md: 4 }}
      spacing={{ base: "xs", sm: "md" }}
      component="section"
      aria-label="From the baseline to the best"
    >
      {cards.map(({ key, label, format }) => (
        <div key={key} className="panel" style={{ paddingBlock: 10 }}>
          <Stat label={label}>
            <Text span inherit c="dimmed" fw={400}>
              {format(baseline?.[key])} →{" "}
            </Text>
            {format(best?.[key])}
          </Stat>
        </div>
      ))}
    </SimpleGrid>
  );
}
