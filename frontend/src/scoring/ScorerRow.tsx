import { Button, Group, Stack, Text } from "@mantine/core";
import { useChange } from "../api/cache";
import type { Api } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import { attach, describe, detach, type Evaluator, type Scorer } from "../evaluators/queries";
import { AgreementBadge } from "../judges/AgreementPanel";
import { Faults } from "../shared/Faults";
import { ErrorNotice } from "../shared/Notice";
import { NumberField } from "../shared/NumberField";
import { useDraft } from "../shared/useDraft";

export function EvaluatorName({ evaluator }: { evaluator: Evaluator }) {
  return (
    <Stack gap={0} flex="1 1 220px" miw={0}>
      <Text fw={600} className="prose">
        {evaluator.name}{" "}
        {evaluator.version > 1 && <span className="caption">version {evaluator.version}</span>}
      </Text>
      <Text size="xs" c="dimmed" lineClamp={2} style={{ overflowWrap: "anywhere" }}>
        {describe(evaluator)}
      </Text>
    </Stack>
  );
}

export function ScorerRow({ scorer, onEdit }: { scorer: Scorer; onEdit: () => void }) {
  const { id } = useDataset();
  const [edited, setEdited] = useDraft<Api<"Use">>(useDraftName(`use:${scorer.id}`));
  const use = { weight: scorer.weight, threshold: scorer.threshold, ...edited };
  const save = useChange(() => attach(id, scorer.id, use), {
    inline: true,
    onDone: () => setEdited(undefined),
  });
  function edit(change: Api<"Use">) {
    const next = { ...use, ...change };
    const isAsSaved = next.weight === scorer.weight && next.threshold === scorer.threshold;
    setEdited(isAsSaved ? undefined : next);
    save.reset();
  }
  const drop = useChange(() => detach(id, scorer.id));
  return (
    <Stack
      component="form"
      aria-label={scorer.name}
      gap={6}
      pt="sm"
      style={{ borderTop: "1px solid var(--line)" }}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Group gap="xs" align="flex-end">
        <Group flex="1 1 280px" miw={0} gap="xs" style={{ alignSelf: "center", rowGap: 4 }}>
          <EvaluatorName evaluator={scorer} />
          <AgreementBadge evaluatorId={scorer.id} />
        </Group>
        <Faults of={save.error}>
          <NumberField
            field="weight"
            placeholder="1"
            w={64}
            min={0}
            value={use.weight}
            onChange={(weight) => edit({ weight })}
          />
          <NumberField
            field="threshold"
            w={76}
            min={0}
            max={1}
            value={use.threshold}
            onChange={(threshold) => edit({ threshold })}
          />
        </Faults>
        {edited ? (
          <Button key="save" type="submit" loading={save.isPending}>
            Save
          </Button>
        ) : (
          <Button key="edit" variant="default" onClick={onEdit}>
            Edit
          </Button>
        )}
        <Button
          variant="default"
          title="It stays in the library, and its scores are kept"
          loading={drop.isPending}
          onClick={() => drop.mutate()}
        >
          Remove
        </Button>
      </Group>
      <ErrorNotice error={save.error ?? scorer.problem} />
    </Stack>
  );
}
