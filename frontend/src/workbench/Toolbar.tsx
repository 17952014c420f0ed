import { Button, Checkbox, Group, Popover, Select, Stack, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Columns3, PanelLeftClose, PanelLeftOpen, Search } from "lucide-react";
import { useState } from "react";
import { useCategories } from "../datasets/queries";
import { TryModels } from "../downsizing/TryModels";
import { type Version, versionOptions } from "../prompts/queries";
import type { Summary } from "../runs/queries";
import { SIDES } from "../runs/queries";
import { whole } from "../shared/format";
import { IconButton } from "../shared/IconButton";
import { optionsOf } from "../shared/useUrl";
import { ExportButton } from "./ExportButton";
import { MOST_VERSIONS, SHOWS, type TableView } from "./useTableView";

interface Props {
  versions: Version[];
  summaries: Summary[];
  view: TableView;
}

function VersionPicker({ versions, summaries, view }: Props) {
  const chosen = view.filter.versions.map(String);
  const hidden = summaries
    .filter(({ version_id }) => !versions.some(({ id }) => id === version_id))
    .map(({ version_id, name }) => ({ value: String(version_id), label: name }));
  const locked = (value: string) => chosen.length === (chosen.includes(value) ? 1 : MOST_VERSIONS);
  return (
    <Popover position="bottom-start" width={300} trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" leftSection={<Columns3 />} disabled={!versions.length}>
          Versions
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah="60vh" style={{ overflowY: "auto" }}>
        <Checkbox.Group
          label="Show side by side"
          value={chosen}
          onChange={(ids) =>
            view.change({ versions: ids.toSorted((a, b) => Number(a) - Number(b)).join() })
          }
        >
          <Stack gap="xs" mt="xs">
            {[...hidden, ...versionOptions(versions)].map(({ value, label }) => (
              <Checkbox key={value} value={value} label={label} disabled={locked(value)} />
            ))}
          </Stack>
        </Checkbox.Group>
      </Popover.Dropdown>
    </Popover>
  );
}

function TextFilter({ view }: { view: TableView }) {
  const [typed, setTyped] = useState<string>();
  const apply = useDebouncedCallback(
    (text: string) => view.changeUrl({ text, page: null }, { replace: true }),
    150,
  );
  if (typed === view.filter.text) setTyped(undefined);
  return (
    <TextInput
      type="search"
      aria-label="Find text"
      placeholder="Find text"
      flex="1 1 100px"
      leftSection={<Search />}
      value={typed ?? view.filter.text}
      onChange={({ target }) => {
        setTyped(target.value);
        apply(target.value);
      }}
    />
  );
}

export function Toolbar({ editorShown, ...props }: Props & { editorShown: boolean }) {
  const { view } = props;
  const categories = useCategories().data ?? [];
  const wide = { width: 230, position: "bottom-start" } as const;
  return (
    <Group gap={6} px={12} py={8} className="table-options">
      <IconButton
        visibleFrom="md"
        label={editorShown ? "Hide the prompt" : "Show the prompt"}
        onClick={() => view.changeUrl({ editor: editorShown ? "hidden" : null })}
      >
        {editorShown ? <PanelLeftClose /> : <PanelLeftOpen />}
      </IconButton>
      <VersionPicker {...props} />
      <TryModels
        versions={props.versions}
        onStarted={(ids) => view.change({ versions: [...new Set(ids)].join(), baseline: null })}
      />
      <Select
        aria-label="Show"
        w={view.filter.show === "different" || view.filter.show === "disagrees" ? 215 : 124}
        comboboxProps={wide}
        maxDropdownHeight={320}
        data={optionsOf(SHOWS)}
        value={view.filter.show}
        onChange={(show) => view.change({ show, focus: null })}
      />
      <Select
        aria-label="Split"
        w={126}
        data={optionsOf(SIDES)}
        value={view.filter.side}
        onChange={(side) => view.change({ side })}
      />
      {categories.length > 0 && (
        <Select
          aria-label="Category"
          placeholder="Any category"
          w={140}
          searchable
          clearable
          clearButtonProps={{ "aria-label": "Any category" }}
          limit={100}
          comboboxProps={wide}
          data={categories.map(({ name, rows }) => ({
            value: name,
            label: `${name} (${whole(rows)})`,
          }))}
          value={view.filter.category ?? null}
          onChange={(category) => view.change({ category })}
        />
      )}
      <TextFilter view={view} />
      <ExportButton filter={view.filter} />
    </Group>
  );
}
