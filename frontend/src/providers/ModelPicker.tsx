import { Anchor, Group, Input, Select, Stack } from "@mantine/core";
import { useMemo, useState } from "react";
import { Link } from "react-router";
import { fieldName } from "../api/fieldNames";
import { useFaultWithin } from "../shared/Faults";
import { Notice } from "../shared/Notice";
import { describeSampling, ModelSettings } from "./ModelSettings";
import { fileOnly, type Model, useModelChoices, useProviders } from "./queries";

const keyOf = (model: Model) => JSON.stringify([model.name, model.base_url ?? null]);

interface Props {
  /** Its key in the request. */
  field?: string;
  label?: string;
  placeholder?: string;
  value: Model;
  onChange: (model: Model) => void;
}

/** Lists the known models, ready ones first, and takes any other litellm name as typed. */
export function ModelPicker({
  field = "model",
  label = "Model",
  placeholder = "Choose a model",
  value,
  onChange,
}: Props) {
  const [wanted, setWanted] = useState(!value.name);
  const [search, setSearch] = useState("");
  const { data: choices, isFetching } = useModelChoices(wanted);
  const endpoints = useProviders(wanted).data?.endpoints;

  const groups = useMemo(() => {
    const byGroup = new Map<string, { value: string; label: string }[]>();
    const listed = new Set<string>();
    function add(group: string, model: Model) {
      if (!model.name || listed.has(keyOf(model))) return;
      listed.add(keyOf(model));
      if (!byGroup.has(group)) byGroup.set(group, []);
      byGroup.get(group)?.push({ value: keyOf(model), label: model.name });
    }
    add("In use", { name: value.name, base_url: value.base_url });
    for (const choice of choices ?? [])
      add(choice.ready ? choice.group : `${choice.group} (needs a key)`, choice);
    if (search !== value.name && search.includes("/")) add("As typed", { name: search.trim() });
    // A server need not list its models, so any name may be meant for one that listed none.
    for (const { base_url } of endpoints ?? []) {
      const silent = choices?.every((choice) => choice.base_url !== base_url);
      if (silent && search !== value.name) add(base_url, { name: search.trim(), base_url });
    }
    return [...byGroup].map(([group, items]) => ({ group, items }));
  }, [choices, endpoints, search, value.name, value.base_url]);

  function choose(key: string | null) {
    if (!key || key === keyOf(value)) return;
    const [name, base_url] = JSON.parse(key);
    // Prices, limits and keys belong to the old model; the way of sampling carries over.
    const { temperature, top_p, max_tokens, seed, stop } = value;
    onChange({ name, base_url, temperature, top_p, max_tokens, seed, stop });
  }

  const fault = useFaultWithin([field]);
  const leftOut = fileOnly(value);
  const details = [value.base_url, describeSampling(value)].filter(Boolean).join(" · ");
  return (
    <Stack gap={4}>
      <Group gap={6} align="flex-end" wrap="nowrap">
        <Select
          flex={1}
          label={label}
          placeholder={placeholder}
          searchable
          limit={60}
          data={groups}
          value={value.name ? keyOf(value) : null}
          onChange={choose}
          onSearchChange={setSearch}
          onFocus={(event) => {
            setWanted(true);
            event.target.select();
          }}
          nothingFoundMessage={
            isFetching ? "Loading models…" : "Type a full name, such as openai/gpt-4o-mini"
          }
        />
        <ModelSettings label={label} field={field} value={value} onChange={onChange} />
      </Group>
      {fault && (
        <Input.Error role="alert">
          {fault.key !== field && `${fieldName(fault.key)}: `}
          {fault.message}
        </Input.Error>
      )}
      <span className="caption prose">
        {details && `${details} · `}
        <Anchor component={Link} to="/models" state="from a form" inherit underline="always">
          Add a key or a server
        </Anchor>
      </span>
      {leftOut.length > 0 && (
        <Notice tone="warn">
          Only an experiment file may give {leftOut.join(", ")} this way. What you try or save here
          leaves that out. Put a key on the Models page, and other values in the model's settings.
        </Notice>
      )}
    </Stack>
  );
}
