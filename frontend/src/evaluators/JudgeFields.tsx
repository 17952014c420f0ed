import { Group, Select } from "@mantine/core";
import type { Api } from "../api/client";
import { promptColumns, useDataset } from "../datasets/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { ErrorNotice, Notice } from "../shared/Notice";
import { NumberField } from "../shared/NumberField";
import { TemplateEditor } from "../shared/TemplateEditor";
import { tagsIn } from "../shared/templateTags";
import { optionsOf } from "../shared/useUrl";
import { unreadBy } from "./definitions";

type Judge = Api<"JudgeDefinition">;

const KINDS = { verdict: "Pass or fail", scale: "A number" };

export function JudgeFields({
  value,
  onChange,
}: {
  value: Judge;
  onChange: (judge: Judge) => void;
}) {
  const dataset = useDataset();
  const shadowed = ["output", "expected"]
    .filter((name) => dataset.columns.includes(name))
    .map((name) => `row.${name}`);
  const names = [
    ...new Set([
      ...(dataset.roles.expected ? ["expected"] : []),
      "input",
      "output",
      ...promptColumns(dataset),
      ...dataset.columns,
      ...shadowed,
    ]),
  ];
  const unknown = [...tagsIn(value.judge)].find(
    ({ name }) => !names.some((own) => `${name}.`.startsWith(`${own}.`)),
  );
  const unread = unreadBy(value.judge, names, dataset.roles.expected);
  const [low = 1, high = 5] = value.scale ?? [];
  return (
    <>
      <TemplateEditor
        label="Criteria"
        hint="Is the reply polite, and does it answer the question?"
        lines={4}
        shortcuts={names.slice(0, names.indexOf("output") + 1)}
        names={names}
        value={value.judge}
        onChange={(judge) => onChange({ ...value, judge })}
      />
      <span className="caption">
        The judge always sees the input and the output.
        {dataset.roles.expected && " It sees the expected answer only if you insert {{expected}}."}
      </span>
      <ErrorNotice error={unknown && `“${unknown.name}” is not a column.`} />
      {unread && <Notice tone="warn">{unread}</Notice>}
      <Group gap="xs">
        <Select
          label="The judge gives"
          data={optionsOf(KINDS)}
          value={value.scale ? "scale" : "verdict"}
          onChange={(kind) => onChange({ ...value, scale: kind === "scale" ? [low, high] : null })}
        />
        {value.scale && (
          <>
            <NumberField
              label="Worst"
              w={80}
              value={low}
              onChange={(next = low) => onChange({ ...value, scale: [next, high] })}
            />
            <NumberField
              label="Best"
              w={80}
              value={high}
              onChange={(next = high) => onChange({ ...value, scale: [low, next] })}
            />
          </>
        )}
      </Group>
      <ModelPicker
        label="Judge's model"
        value={value.model}
        onChange={(model) => onChange({ ...value, model })}
      />
    </>
  );
}
