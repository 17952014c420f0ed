import { ActionIcon, Popover, SimpleGrid, Text } from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import { NumberField } from "../shared/NumberField";
import type { Model } from "./queries";

const SETTINGS = [
  ["temperature", "Temperature", "Provider's default"],
  ["max_tokens", "Most tokens in a reply", "Provider's default"],
  ["top_p", "Top p", "Provider's default"],
  ["seed", "Seed", "None"],
  ["input_price", "$ per million tokens in", "Listed price"],
  ["output_price", "$ per million tokens out", "Listed price"],
  ["context_tokens", "Context window", "Listed size"],
  ["max_concurrency", "Most calls at once", "Adapts"],
  ["retries", "Retries", "5"],
  ["timeout_seconds", "Time-out in seconds", "300"],
] as const;

export function ModelSettings({
  label,
  value,
  onChange,
}: {
  label: string;
  value: Model;
  onChange: (model: Model) => void;
}) {
  return (
    <Popover position="bottom-end" width={390} trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon
          variant="default"
          size={30}
          aria-label={`${label} settings`}
          title="Temperature, reply length and prices"
        >
          <SlidersHorizontal />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <SimpleGrid cols={2} spacing="xs">
          {SETTINGS.map(([key, name, placeholder]) => (
            <NumberField
              key={key}
              label={name}
              placeholder={placeholder}
              allowNegative={false}
              value={value[key]}
              onChange={(number) => onChange({ ...value, [key]: number })}
            />
          ))}
        </SimpleGrid>
        <Text size="xs" c="dimmed" mt="xs">
          Leave a field empty for its default.
        </Text>
      </Popover.Dropdown>
    </Popover>
  );
}

export function describeSampling(model: Model) {
  return SETTINGS.slice(0, 4)
    .filter(([key]) => model[key] != null)
    .map(([key]) => `${key.replace("_", " ")} ${model[key]}`)
    .join(", ");
}
