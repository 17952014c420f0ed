import { Button, Group, Input, Stack, Textarea, TextInput } from "@mantine/core";
import { Plus, Trash2, X } from "lucide-react";
import type { Api } from "../api/client";
import { useFault } from "../shared/Faults";
import { IconButton } from "../shared/IconButton";
import { NumberField } from "../shared/NumberField";
import type { Dimension } from "./rubrics";

interface Props {
  number: number;
  value: Dimension;
  onChange: (dimension: Dimension) => void;
  onRemove?: () => void;
}

export function DimensionFields({ number, value, onChange, onRemove }: Props) {
  const { levels } = value;
  const key = `dimensions.${number - 1}`;
  const fault = useFault(key);
  const setLevels = (next: Api<"Level">[]) => onChange({ ...value, levels: next });
  const highest = Math.max(...levels.map(({ score }) => score));
  return (
    <Stack role="group" aria-label={`Dimension ${number}`} className="panel" p="sm" gap={6}>
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <TextInput
          label="Dimension"
          placeholder="accuracy"
          flex={1}
          value={value.name}
          onChange={(event) => onChange({ ...value, name: event.target.value })}
        />
        <NumberField
          field={`${key}.weight`}
          placeholder="1"
          w={64}
          min={0}
          value={value.weight}
          onChange={(weight) => onChange({ ...value, weight })}
        />
        <IconButton label="Remove this dimension" size={30} disabled={!onRemove} onClick={onRemove}>
          <Trash2 />
        </IconButton>
      </Group>
      <Textarea
        aria-label="What it measures"
        placeholder="What it measures (optional)"
        autosize
        maxRows={6}
        value={value.description}
        onChange={(event) => onChange({ ...value, description: event.target.value })}
      />
      <Group justify="space-between">
        <span className="caption">Levels, on any range. The highest score is the best.</span>
        <Button
          variant="subtle"
          size="compact-xs"
          h={24}
          leftSection={<Plus />}
          onClick={() => setLevels([...levels, { score: highest + 1, description: "" }])}
        >
          Add a level
        </Button>
      </Group>
      {levels.map((level, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: its score and text change as they are typed
        <Group key={place} gap="xs" align="flex-start" wrap="nowrap">
          <NumberField
            field={`${key}.levels.${place}.score`}
            aria-label={`Score of level ${place + 1}`}
            w={56}
            value={level.score}
            onChange={(score = level.score) => setLevels(levels.with(place, { ...level, score }))}
          />
          <Textarea
            aria-label={`Meaning of level ${place + 1}`}
            placeholder="What an output with this score is like"
            flex={1}
            autosize
            maxRows={6}
            value={level.description}
            onChange={({ target }) =>
              setLevels(levels.with(place, { ...level, description: target.value }))
            }
          />
          <IconButton
            label={`Remove level ${place + 1}`}
            size={30}
            disabled={levels.length <= 2}
            onClick={() => setLevels(levels.toSpliced(place, 1))}
          >
            <X />
          </IconButton>
        </Group>
      ))}
      {fault && <Input.Error>{fault}</Input.Error>}
    </Stack>
  );
}
