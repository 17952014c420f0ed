import { Button, Group, Stack } from "@mantine/core";
import { Plus, X } from "lucide-react";
import { ModelPicker } from "../providers/ModelPicker";
import { type Model, NO_MODEL, sendable } from "../providers/queries";
import { IconButton } from "../shared/IconButton";

export const chosenAmong = (models: Model[]) => models.filter(({ name }) => name).map(sendable);

interface Props {
  label: string;
  models: Model[];
  onChange: (models: Model[]) => void;
}

export function ModelList({ label, models, onChange }: Props) {
  const shown = models.length ? models : [NO_MODEL];
  return (
    <Stack gap="xs">
      {shown.map((model, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a model is known only by its place
        <Group key={place} gap={6} align="flex-start" wrap="nowrap">
          <div style={{ flex: 1, minWidth: 0 }}>
            <ModelPicker
              field={
                model.name ? `models.${chosenAmong(shown.slice(0, place)).length}` : "no model"
              }
              label={`${label} ${place + 1}`}
              value={model}
              onChange={(next) => onChange(shown.with(place, next))}
            />
          </div>
          {shown.length > 1 && (
            <div style={{ marginTop: 24 }}>
              <IconButton
                label={`Remove ${model.name || "this model"}`}
                onClick={() => onChange(shown.toSpliced(place, 1))}
              >
                <X />
              </IconButton>
            </div>
          )}
        </Group>
      ))}
      <Group>
        <Button
          variant="default"
          leftSection={<Plus />}
          onClick={() => onChange([...shown, NO_MODEL])}
        >
          Add a model
        </Button>
      </Group>
    </Stack>
  );
}
