import {
  ActionIcon,
  Popover,
  Select,
  SimpleGrid,
  Stack,
  Tabs,
  Text,
  TextInput,
} from "@mantine/core";
import { SlidersHorizontal } from "lucide-react";
import { Numbers } from "../shared/Numbers";
import type { Model } from "./queries";
import { HeadersField, ParamsField, StopField } from "./RequestFields";

const SAMPLING = {
  temperature: "Provider's default",
  max_tokens: "Provider's default",
  top_p: "Provider's default",
  seed: "None",
};
const LIMITS = {
  input_price: "Listed price",
  output_price: "Listed price",
  cached_input_price: "Listed price",
  context_tokens: "Listed size",
  max_concurrency: "Adapts",
  retries: "5",
  timeout_seconds: "300",
};
const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh"];

interface Props {
  value: Model;
  onChange: (model: Model) => void;
}

export function ModelSettings({
  label,
  field,
  ...props
}: Props & { label: string; field: string }) {
  const { value, onChange } = props;
  const effort = value.reasoning_effort;
  return (
    <Popover
      position="bottom-end"
      middlewares={{ flip: true, shift: { crossAxis: true, padding: 8 } }}
      width="min(420px, 96vw)"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <ActionIcon
          variant="default"
          size={30}
          aria-label={`${label} settings`}
          title="Temperature, reasoning, headers and prices"
        >
          <SlidersHorizontal />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Tabs defaultValue="reply">
          <Tabs.List mb="xs">
            <Tabs.Tab value="reply">Reply</Tabs.Tab>
            <Tabs.Tab value="request">Request</Tabs.Tab>
            <Tabs.Tab value="limits">Prices and limits</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="reply">
            <Numbers<Model> fields={SAMPLING} within={field} cols={2} {...props} />
            <SimpleGrid cols={2} spacing="xs" mt="xs">
              <Select
                label="Reasoning effort"
                placeholder="Provider's default"
                allowDeselect
                comboboxProps={{ withinPortal: false }}
                data={[...new Set([...EFFORTS, effort ?? "low"])]}
                value={effort ?? null}
                onChange={(chosen) => onChange({ ...value, reasoning_effort: chosen ?? undefined })}
              />
              <StopField value={value.stop} onChange={(stop) => onChange({ ...value, stop })} />
            </SimpleGrid>
          </Tabs.Panel>
          <Tabs.Panel value="request">
            <Stack gap="xs">
              <Cloud {...props} />
              <ParamsField
                value={value.params}
                onChange={(params) => onChange({ ...value, params })}
              />
              <HeadersField
                value={value.headers}
                onChange={(headers) => onChange({ ...value, headers })}
              />
            </Stack>
          </Tabs.Panel>
          <Tabs.Panel value="limits">
            <Numbers<Model> fields={LIMITS} within={field} cols={2} {...props} />
          </Tabs.Panel>
        </Tabs>
        <Text size="xs" c="dimmed" mt="xs">
          Leave a field empty for its default.
        </Text>
      </Popover.Dropdown>
    </Popover>
  );
}

/** What the model's cloud needs to find it, if it is in one. */
function Cloud({ value, onChange }: Props) {
  const provider = value.base_url ? "azure" : value.name.split("/")[0];
  const fields = [
    ["azure", "api_version", "API version, for Azure only", "Such as 2024-10-21"],
    ["bedrock", "region", "AWS region", "Such as us-east-1"],
    ["vertex_ai", "project", "Google Cloud project", "The credentials' own"],
    ["vertex_ai", "region", "Location", "Such as us-central1"],
  ] as const;
  return fields
    .filter(([cloud]) => cloud === provider)
    .map(([, key, name, placeholder]) => (
      <TextInput
        key={key}
        label={name}
        placeholder={placeholder}
        value={value[key] ?? ""}
        onChange={(event) => onChange({ ...value, [key]: event.target.value.trim() || undefined })}
      />
    ));
}

export function describeSampling(model: Model) {
  const { reasoning_effort, stop, params = {}, headers = {} } = model;
  return [
    ...(Object.keys(SAMPLING) as (keyof typeof SAMPLING)[]).map(
      (key) => model[key] != null && `${key.replace("_", " ")} ${model[key]}`,
    ),
    reasoning_effort && `reasoning ${reasoning_effort}`,
    stop?.length && `stop ${stop.map((words) => JSON.stringify(words)).join(" ")}`,
    ...Object.keys(params),
    ...Object.keys(headers),
  ]
    .filter(Boolean)
    .join(", ");
}
