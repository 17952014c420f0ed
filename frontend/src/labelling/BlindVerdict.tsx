import { Group, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { whole } from "../shared/format";
import { Notice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { Stat } from "../shared/Stat";
import { VerdictChip } from "../shared/VerdictChip";

export function BlindVerdict({ outcome }: { outcome: Api<"BlindOutcome"> }) {
  return (
    <Panel title="People's blind verdict" actions={<VerdictChip verdict={outcome.verdict} />}>
      <Group gap="xl">
        <Stat label="Preferred the winner">{whole(outcome.winner)}</Stat>
        <Stat label="Preferred the baseline">{whole(outcome.baseline)}</Stat>
        <Stat label="Equal">{whole(outcome.equal)}</Stat>
        <Text fw={500} flex={1} miw={280}>
          {outcome.sentence}
        </Text>
      </Group>
      {outcome.warning && <Notice tone="warn">{outcome.warning}</Notice>}
    </Panel>
  );
}
