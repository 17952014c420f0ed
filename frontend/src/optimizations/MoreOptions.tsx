import { Button, Checkbox, Group, MultiSelect, Select, Stack, Textarea } from "@mantine/core";
import { X } from "lucide-react";
import { type Version, versionOptions } from "../prompts/queries";
import { Fold } from "../shared/Fold";
import { IconButton } from "../shared/IconButton";
import { NumberField } from "../shared/NumberField";
import { Numbers, SEARCH_CAPS } from "../shared/Numbers";
import { optionsOf } from "../shared/useUrl";
import type { Options } from "./queries";

const SELECTIONS = {
  pareto: "Pareto: prompts that lead on some rows",
  tournament: "Tournament: a classic genetic search",
  greedy: "Greedy: keep only clear gains",
};
const EVOLVING = {
  auto: "Those that hold instructions",
  system: "The system prompt",
  user: "The user message",
  both: "Both",
};
const ROWS = {
  all: "All search rows",
  stored: "Those that were not generated",
  generated: "Generated rows only",
};

interface Props {
  options: Options;
  onChange: (change: Options) => void;
}

function LockedPassages({ options: { locked = [] }, onChange }: Props) {
  return (
    <>
      {locked.map((passage, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a passage is known only by its place
        <Group key={place} gap={6} align="flex-end" wrap="nowrap">
          <Textarea
            flex={1}
            label={`Locked passage ${place + 1}`}
            placeholder="Paste text from the prompt that must stay word for word"
            autosize
            value={passage}
            onChange={(event) => onChange({ locked: locked.with(place, event.target.value) })}
          />
          <IconButton
            label="Unlock"
            onClick={() => onChange({ locked: locked.toSpliced(place, 1) })}
          >
            <X />
          </IconButton>
        </Group>
      ))}
      <Button variant="default" mr="auto" onClick={() => onChange({ locked: [...locked, ""] })}>
        Lock a passage
      </Button>
    </>
  );
}

interface Starts {
  choices: Version[];
  chosen: number[];
  onChange: (ids: number[]) => void;
}

/** A fold starts open when it holds a choice, so that no setting applies unseen. */
export function MoreOptions({ options, onChange, starts }: Props & { starts: Starts }) {
  const holding = (...fields: (keyof Options)[]) => ({
    fields,
    open: fields.some((key) => options[key] != null && options[key] !== ""),
  });
  const selection = options.selection ?? "pareto";
  const search = holding("task", "use_rows", "add_cases", "objectives");
  return (
    <>
      <Fold
        label="Guidance and what may change"
        {...holding(
          "brief",
          "evolve",
          "locked",
          "worked_examples",
          "nearest_examples",
          "max_length",
        )}
      >
        <Textarea
          label="Brief"
          placeholder="Keep it formal. Never promise a refund."
          description="Guidance for the reflection model."
          autosize
          value={options.brief ?? ""}
          onChange={(event) => onChange({ brief: event.target.value })}
        />
        <Group grow gap="xs">
          <Select
            label="Templates that may change"
            data={optionsOf(EVOLVING)}
            value={options.evolve ?? "auto"}
            onChange={(evolve) => onChange({ evolve: evolve as Options["evolve"] })}
          />
          <NumberField
            field="max_length"
            placeholder="Twice the first, plus 6,000 and examples"
            value={options.max_length}
            onChange={(max_length) => onChange({ max_length })}
          />
        </Group>
        <Checkbox
          label="Search rows may be added as worked examples"
          checked={options.worked_examples ?? true}
          onChange={(event) => onChange({ worked_examples: event.target.checked })}
        />
        <Checkbox
          label="Examples may be chosen for each input"
          description="Your application must then fetch the prompt from Promptgrove, and not copy its text."
          disabled={options.worked_examples === false}
          checked={options.nearest_examples !== 0}
          onChange={(event) => onChange({ nearest_examples: event.target.checked ? undefined : 0 })}
        />
        <LockedPassages options={options} onChange={onChange} />
      </Fold>
      <Fold
        label="Cost, stopping and testing"
        {...holding(
          "max_cost",
          "max_tokens",
          "max_rounds",
          "max_reflections",
          "test_rows",
          "seed",
          "plateau",
        )}
      >
        <Numbers
          fields={{ ...SEARCH_CAPS, test_rows: "A sixth of the calls", seed: "0" }}
          value={options}
          onChange={onChange}
        />
        <Checkbox
          label="Stop when the score stops rising"
          checked={Boolean(options.plateau)}
          onChange={(event) => onChange({ plateau: event.target.checked ? {} : null })}
        />
        {options.plateau && (
          <Numbers
            within="plateau"
            fields={{ threshold: "0.01", patience: "5" }}
            value={options.plateau}
            onChange={(plateau) => onChange({ plateau })}
          />
        )}
      </Fold>
      <Fold
        label="How it searches"
        fields={[...search.fields, "tournament", "greedy"]}
        open={search.open || starts.chosen.length > 0 || selection !== "pareto"}
      >
        <Stack gap={0} pl="md">
          <Fold
            label="More starting points"
            open={holding("task").open || starts.chosen.length > 0}
          >
            <MultiSelect
              label="Other versions"
              description="They all run on the baseline's model."
              data={versionOptions(starts.choices)}
              value={starts.chosen.map(String)}
              onChange={(ids) => starts.onChange(ids.map(Number))}
            />
            <Textarea
              label="Task description"
              description="Varied first prompts are drafted from it."
              autosize
              value={options.task ?? ""}
              onChange={(event) => onChange({ task: event.target.value })}
            />
          </Fold>
          <Fold label="Rows to search on" {...holding("use_rows", "add_cases")}>
            <Group grow align="flex-start" gap="xs">
              <Select
                label="From the dataset"
                data={optionsOf(ROWS)}
                value={options.use_rows ?? "all"}
                onChange={(rows) => onChange({ use_rows: rows as Options["use_rows"] })}
              />
              <NumberField
                field="add_cases"
                description="Aimed at weak points, during the search. Never used for the test."
                placeholder="0"
                allowNegative={false}
                allowDecimal={false}
                value={options.add_cases}
                onChange={(add_cases) => onChange({ add_cases })}
              />
            </Group>
          </Fold>
          <Fold label="Objectives" {...holding("objectives")}>
            <span className="caption">
              Weights. Cost, latency and length count relative to the baseline's. Among equals, the
              shorter prompt wins.
            </span>
            <Numbers
              within="objectives"
              fields={{ quality: "1", cost: "0", latency: "0", length: "0" }}
              value={options.objectives ?? {}}
              onChange={(objectives) => onChange({ objectives })}
            />
          </Fold>
          <Fold
            label="Parent selection"
            open={selection !== "pareto"}
            fields={["tournament", "greedy"]}
          >
            <Select
              aria-label="Parent selection"
              data={optionsOf(SELECTIONS)}
              value={selection}
              onChange={(next) => onChange({ selection: next as Options["selection"] })}
            />
            {selection === "tournament" && (
              <Numbers
                within="tournament"
                fields={{
                  population: "8",
                  size: "3",
                  elitism: "2",
                  crossover_rate: "0.3",
                  mutation_rate: "0.7",
                }}
                value={options.tournament ?? {}}
                onChange={(tournament) => onChange({ tournament })}
              />
            )}
            {selection === "greedy" && (
              <Numbers
                within="greedy"
                fields={{ threshold: "0.01" }}
                value={options.greedy ?? {}}
                onChange={(greedy) => onChange({ greedy })}
              />
            )}
          </Fold>
        </Stack>
      </Fold>
    </>
  );
}
