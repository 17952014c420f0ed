import { Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { inScreenWords } from "../api/fieldNames";
import { count, percent, points, whole } from "../shared/format";
import { Stat } from "../shared/Stat";
import { VerdictChip } from "../shared/VerdictChip";
import { Warnings } from "../shared/Warnings";
import type { Comparison, Conclusion } from "./queries";

export const span = (interval: number[]) => interval.map(points).join(" to ");

export const pValue = (p: number) => (p < 0.0001 ? "< 0.0001" : String(Number(p.toPrecision(3))));

/** The challenger's record so far, and any other figures given as children. */
export function Standing({ view, children }: { view: Comparison; children?: ReactNode }) {
  const { wins, ties, losses, errors, duplicates, unscored } = view.standing;
  const leftOut = [
    errors && count(errors, "error"),
    duplicates && count(duplicates, "duplicate"),
    unscored && count(unscored, "unscored row"),
  ]
    .filter(Boolean)
    .join(" and ");
  return (
    <Group gap={40} align="flex-start" style={{ rowGap: 8 }}>
      <Stat label={`Rows for ${view.challenger.name}`} note={leftOut && `${leftOut} left out`}>
        {whole(wins)} won, {whole(ties)} tied, {whole(losses)} lost
      </Stat>
      {children}
    </Group>
  );
}

export function Verdict({ view, result }: { view: Comparison; result: Conclusion }) {
  const { difference, interval, p_value, effect_size, bootstrap_interval, pairwise } = result;
  const level = Number((100 * (1 - (result.alpha ?? view.setup.options.alpha ?? 0.05))).toFixed(4));
  return (
    <Stack component="section" aria-label="Verdict" className="panel" gap="sm">
      <div>
        <VerdictChip verdict={result.verdict} />
        <Text size="lg" fw={500} mt={4} className="prose">
          {result.sentence}
        </Text>
        <Text size="xs" c="dimmed">
          {inScreenWords(result.ending_text)}
          {!!result.reused && ` Recorded replies used again: ${whole(result.reused)}.`}
        </Text>
      </div>
      <Standing view={view}>
        {difference != null && (
          <Stat
            label={result.measure === "net_wins" ? "Net wins in 100 rows" : "Change in points"}
            note={interval ? `${level}% interval ${span(interval)}` : undefined}
          >
            {points(difference)}
          </Stat>
        )}
        {p_value != null && (
          <Stat
            label="p-value"
            note={
              view.setup.options.margin
                ? "of a loss as large as the margin"
                : bootstrap_interval
                  ? `bootstrap interval ${span(bootstrap_interval)}`
                  : undefined
            }
          >
            {pValue(p_value)}
          </Stat>
        )}
        {effect_size != null && (
          <Stat label="Effect" note={`Cohen's d ${effect_size.toFixed(2)}`}>
            {result.effect_words}
          </Stat>
        )}
        {pairwise && pairwise.pairs > 0 && (
          <Stat label="Swap consistency" note={`of ${count(pairwise.pairs, "pair")}`}>
            {percent(pairwise.swap_consistency)}
          </Stat>
        )}
        {result.more_rows != null && (
          <Stat label="More rows to settle it" note="if the difference seen is real">
            about {whole(result.more_rows)}
          </Stat>
        )}
      </Standing>
      {result.caveats.length > 0 && (
        <Stack gap={4}>
          <Warnings of={result.caveats} />
        </Stack>
      )}
    </Stack>
  );
}
