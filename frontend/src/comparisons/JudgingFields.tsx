import { Checkbox, Input, MultiSelect, SegmentedControl } from "@mantine/core";
import type { Api } from "../api/client";
import { useDataset } from "../datasets/queries";
import { useLibrary, useScorers } from "../evaluators/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { type Model, NO_MODEL, sendable, withoutSampling } from "../providers/queries";
import { TemplateEditor } from "../shared/TemplateEditor";
import { oneOf, optionsOf } from "../shared/useUrl";

const WAYS = { evaluators: "Evaluators", pairwise: "A pairwise judge" };

export interface Judging {
  by: keyof typeof WAYS;
  evaluators: number[];
  criteria: string;
  model: Model;
  reasons: boolean;
}

/** What the user has chosen, with defaults for the rest, and its request once it is complete. */
export function useJudging(chosen: Partial<Judging>, model: Model | null) {
  const used = useScorers().data?.map(({ id }) => id);
  const library = useLibrary().data;
  const judging: Judging = {
    by: used?.length === 0 ? "pairwise" : "evaluators",
    criteria: "",
    model: model ? withoutSampling(model) : NO_MODEL,
    reasons: true,
    ...chosen,
    evaluators:
      chosen.evaluators?.filter((id) => library?.some((one) => one.id === id)) ?? used ?? [],
  };
  return { judging, request: requestFor(judging) };
}

function requestFor({ by, evaluators, criteria, model, reasons }: Judging): Api<"Judging"> | null {
  if (by === "evaluators") return evaluators.length ? { evaluators } : null;
  const judge = criteria.trim() ? criteria : undefined;
  return model.name ? { pairwise: { judge, model: sendable(model), reasons } } : null;
}

interface Props {
  value: Judging;
  onChange: (change: Partial<Judging>) => void;
}

export function JudgingFields({ value, onChange }: Props) {
  const { columns, roles } = useDataset();
  const library = useLibrary().data ?? [];
  const expected = roles.expected ? ["expected"] : [];
  return (
    <>
      <Input.Wrapper label="Each row is decided by" labelElement="div">
        <SegmentedControl
          fullWidth
          aria-label="Each row is decided by"
          data={optionsOf(WAYS)}
          value={value.by}
          onChange={(by) => onChange({ by: oneOf(WAYS, by) })}
        />
      </Input.Wrapper>
      {value.by === "evaluators" ? (
        <MultiSelect
          label="Evaluators"
          description="The side with the higher weighted score wins the row."
          placeholder={value.evaluators.length ? undefined : "Choose at least one"}
          nothingFoundMessage="Add one on the Evaluators tab."
          data={library.map(({ id, name }) => ({ value: String(id), label: name }))}
          value={value.evaluators.map(String)}
          onChange={(ids) => onChange({ evaluators: ids.map(Number) })}
        />
      ) : (
        <>
          <TemplateEditor
            label="Criteria"
            hint="The output is correct and does what the input asks."
            names={[...new Set([...expected, ...columns])]}
            shortcuts={roles.expected ? expected : undefined}
            value={value.criteria}
            onChange={(criteria) => onChange({ criteria })}
          />
          <ModelPicker
            label="Judge's model"
            value={value.model}
            onChange={(model) => onChange({ model })}
          />
          <Checkbox
            label="Ask for reasons"
            description="Each pair is judged in both orders, and a side wins only if it wins both."
            checked={value.reasons}
            onChange={(event) => onChange({ reasons: event.target.checked })}
          />
        </>
      )}
    </>
  );
}
