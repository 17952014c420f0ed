import { Button, Checkbox, Group, Select, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ClipboardPaste, Plus } from "lucide-react";
import { useState } from "react";
import { type Api, api, ask } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { ErrorNotice } from "../shared/Notice";
import { useDraft } from "../shared/useDraft";
import { DimensionFields } from "./DimensionFields";
import { blankDimension, type Dimension, type RubricJudge } from "./rubrics";

type Rubric = Api<"Rubric">;

const EXAMPLE = `dimensions:
  - name: accuracy
    weight: 2
    levels:
      - {score: 1, description: A claim is false.}
      - {score: 5, description: Every claim is true.}`;

function PastedRubric({ onRead }: { onRead: (rubric: Rubric) => void }) {
  const [text = "", setText] = useDraft<string>(useDraftName("pasted rubric"));
  const read = useMutation({
    mutationFn: () => ask(api.POST("/api/rubrics/parse", { body: { text } })),
    onSuccess(rubric) {
      setText(undefined);
      onRead(rubric);
    },
  });
  return (
    <>
      <Textarea
        label="YAML or JSON"
        placeholder={EXAMPLE}
        classNames={{ input: "mono" }}
        autoFocus
        autosize
        minRows={7}
        maxRows={16}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <ErrorNotice error={read.error} />
      <Button
        variant="default"
        disabled={!text.trim()}
        loading={read.isPending}
        onClick={() => read.mutate()}
      >
        Replace the dimensions with these
      </Button>
    </>
  );
}

function Dimensions({ rubric, onChange }: { rubric: Rubric; onChange: (rubric: Rubric) => void }) {
  const [pasting, setPasting] = useState(false);
  const { dimensions } = rubric;
  const set = (next: Dimension[]) => onChange({ ...rubric, dimensions: next });
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <span className="caption" style={{ flex: 1 }}>
          Each dimension takes one call for an output. The score is their weighted mean.
        </span>
        <Button
          variant="default"
          leftSection={<ClipboardPaste />}
          onClick={() => setPasting(!pasting)}
        >
          {pasting ? "Cancel pasting" : "Paste YAML"}
        </Button>
      </Group>
      {pasting && (
        <PastedRubric
          onRead={(read) => {
            onChange(read);
            setPasting(false);
          }}
        />
      )}
      {dimensions.map((dimension, place) => (
        <DimensionFields
          // biome-ignore lint/suspicious/noArrayIndexKey: its name changes as it is typed
          key={place}
          number={place + 1}
          value={dimension}
          onChange={(next) => set(dimensions.with(place, next))}
          onRemove={dimensions.length > 1 ? () => set(dimensions.toSpliced(place, 1)) : undefined}
        />
      ))}
      <Button
        variant="default"
        leftSection={<Plus />}
        onClick={() => set([...dimensions, blankDimension()])}
      >
        Add a dimension
      </Button>
    </>
  );
}

interface Props {
  value: RubricJudge;
  onChange: (judge: RubricJudge) => void;
}

export function RubricFields({ value, onChange }: Props) {
  const { columns } = useDataset();
  // What comes back when "Every row has its own" is turned off again.
  const [setAside, putAside] = useState<Rubric>({ dimensions: [blankDimension()] });
  const column = value.column && columns.includes(value.column) ? value.column : null;
  function toggleShared() {
    if (value.rubric) putAside(value.rubric);
    onChange({ ...value, rubric: value.rubric ? null : setAside });
  }
  return (
    <>
      {value.rubric && (
        <Dimensions rubric={value.rubric} onChange={(rubric) => onChange({ ...value, rubric })} />
      )}
      <Select
        label="Column with a row's own rubric"
        description="A cell with a sentence or a YAML rubric replaces the dimensions for its row."
        placeholder="None"
        clearable
        clearButtonProps={{ "aria-label": "No column" }}
        data={columns}
        value={column}
        onChange={(next) =>
          onChange({ ...value, column: next, rubric: value.rubric ?? (next ? null : setAside) })
        }
      />
      {(column || !value.rubric) && (
        <Checkbox label="Every row has its own" checked={!value.rubric} onChange={toggleShared} />
      )}
      <ModelPicker
        label="Judge's model"
        value={value.model}
        onChange={(model) => onChange({ ...value, model })}
      />
    </>
  );
}
