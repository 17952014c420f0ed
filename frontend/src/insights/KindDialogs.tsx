import { Button, Checkbox, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import type { Version } from "../prompts/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { requireModel } from "../providers/queries";
import { Faults } from "../shared/Faults";
import { count } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";
import { useReader } from "./FindKinds";
import type { Kind } from "./queries";

type Words = Partial<Pick<Kind, "name" | "description" | "remedy">>;

export function EditKind({
  kind,
  others,
  onDone,
}: {
  kind: Kind;
  others: Kind[];
  onDone: () => void;
}) {
  const [edit = {}, setEdit] = useDraft<Words>(useDraftName(`kind:${kind.id}`));
  const [absorb, setAbsorb] = useState<string[]>([]);
  const params = { path: { kind_id: kind.id } };
  const body = { ...edit, absorb: absorb.map(Number) };
  const save = useChange(() => ask(api.PATCH("/api/kinds/{kind_id}", { params, body })), {
    inline: true,
    onDone() {
      setEdit(undefined);
      onDone();
    },
  });
  const field = (key: keyof Words) => ({
    value: edit[key] ?? kind[key],
    onChange: ({ target }: { target: { value: string } }) =>
      setEdit({ ...edit, [key]: target.value }),
  });
  return (
    <Stack gap="sm">
      <TextInput label="Name" data-autofocus {...field("name")} />
      <Textarea label="How to tell it" autosize {...field("description")} />
      <Textarea label="Remedy" autosize {...field("remedy")} />
      {others.length > 0 && (
        <Checkbox.Group label="Merge these into it" value={absorb} onChange={setAbsorb}>
          <Stack gap={6} mt={6}>
            {others.map(({ id, name, rows }) => (
              <Checkbox key={id} value={String(id)} label={`${name} (${count(rows, "row")})`} />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
      <ErrorNotice error={save.error} />
      <Button ml="auto" loading={save.isPending} onClick={() => save.mutate()}>
        Save
      </Button>
    </Stack>
  );
}

export function JudgeOfKind({ kind, version }: { kind: Kind; version: Version }) {
  const { id } = useDataset();
  const go = useGo();
  const [model, setModel] = useState(useReader(version).model);
  const [counts, setCounts] = useState(false);
  const add = useChange(
    async () =>
      ask(
        api.POST("/api/kinds/{kind_id}/judge", {
          params: { path: { kind_id: kind.id } },
          body: { model: requireModel(model), weight: Number(counts) },
        }),
      ),
    { inline: true, onDone: () => go(`/datasets/${id}/evaluators`) },
  );
  return (
    <Stack gap="sm">
      <Text c="dimmed" className="prose">
        The judge fails an output that shows “{kind.name}”, and passes any other. Each run then
        makes one more call for each output.
      </Text>
      <Faults of={add.error}>
        <ModelPicker label="Judge's model" value={model} onChange={setModel} />
      </Faults>
      <Checkbox
        label="Count it in the score"
        description="Otherwise its rate is only reported."
        checked={counts}
        onChange={({ target }) => setCounts(target.checked)}
      />
      <ErrorNotice error={add.error} />
      <Button ml="auto" loading={add.isPending} onClick={() => add.mutate()}>
        Add the judge
      </Button>
    </Stack>
  );
}
