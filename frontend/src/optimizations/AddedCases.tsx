import { Button, Group, Stack, Text } from "@mantine/core";
import { useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { isActive } from "../jobs/queries";
import { Chip } from "../shared/Chip";
import { rowName } from "./candidates";
import type { Run } from "./queries";

/** The cases that a model wrote during the search. They are not the dataset's until saved. */
export function AddedCases({ run }: { run: Run }) {
  const cases = run.added_cases ?? [];
  const body = { cases, dataset_id: run.dataset_id };
  const save = useChange(() => ask(api.POST("/api/cases/save", { body })));
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <span className="caption">
          A model wrote these during the search. Read them before you keep them.
        </span>
        {save.isSuccess ? (
          <Chip tone="good">Added as search rows</Chip>
        ) : (
          <Button
            variant="default"
            disabled={isActive(run.job)}
            loading={save.isPending}
            onClick={() => save.mutate()}
          >
            Add them to the dataset
          </Button>
        )}
      </Group>
      {cases.map(({ inputs, expected }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an added case is known only by its place
        <Text key={place} size="xs" className="block prose" mah="none">
          <span className="caption">{rowName(-place - 1)} </span>
          {Object.values(inputs).join(" · ")}
          {expected && <span className="caption">{"\nExpected "}</span>}
          {expected}
        </Text>
      ))}
    </Stack>
  );
}
