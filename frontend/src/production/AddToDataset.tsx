import { Button, Group, Modal, Select, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { useDatasets } from "../datasets/queries";
import { count } from "../shared/format";
import { ErrorNotice, Notice } from "../shared/Notice";
import { Warnings } from "../shared/Warnings";
import type { Call, Filter, Released } from "./queries";

const NEW = "new";

/** With a filter, all that it matches, of which `calls` are those on show. */
export interface Choice {
  calls: Call[];
  count: number;
  filter?: Filter;
}

interface Props {
  choice: Choice;
  versions: Released[];
  onAdded: () => void;
  onClose: () => void;
}

function Outcome({ result }: { result: Api<"RowsAdded"> }) {
  return (
    <>
      <Notice tone="good">
        Added {count(result.added, "row")}, with {count(result.labels, "label")} from users.
        {result.duplicates > 0 && ` ${count(result.duplicates, "call")} repeated a row.`}
      </Notice>
      <Warnings of={result.notices} />
      <Group justify="flex-end">
        <Button component={Link} to={`/datasets/${result.dataset_id}`}>
          Open the dataset
        </Button>
      </Group>
    </>
  );
}

export function AddToDataset({ choice, versions, onAdded, onClose }: Props) {
  const { calls, filter } = choice;
  const datasets = useDatasets().data ?? [];
  const used = versions.find((each) => calls.some((call) => call.version_id === each.version_id));
  const [target, setTarget] = useState(used ? String(used.dataset_id) : NEW);
  const [name, setName] = useState(`${calls[0]?.service ?? "Calls"} in production`);
  const body = {
    ...(filter ? { filter } : { call_ids: calls.map((call) => call.id) }),
    ...(target === NEW ? { name } : { dataset_id: Number(target) }),
  };
  const add = useChange(() => ask(api.POST("/api/traces/rows", { body })), {
    inline: true,
    onDone: onAdded,
  });
  return (
    <Modal opened onClose={onClose} title={`Add ${count(choice.count, "call")} to a dataset`}>
      <Stack>
        {add.data ? (
          <Outcome result={add.data} />
        ) : (
          <>
            <Text>
              Calls with the same inputs become one row. Their outputs come along, and their
              feedback becomes labels, which judges and the optimizer read.
            </Text>
            <Select
              label="Dataset"
              searchable
              allowDeselect={false}
              value={target}
              onChange={(value) => setTarget(value ?? NEW)}
              data={[
                { value: NEW, label: "A new dataset" },
                ...datasets.map(({ id, name }) => ({ value: String(id), label: name })),
              ]}
            />
            {target === NEW && (
              <TextInput
                label="Name"
                value={name}
                onChange={(event) => setName(event.currentTarget.value)}
              />
            )}
            <ErrorNotice error={add.error} />
            <Group justify="flex-end" gap="xs">
              <Button variant="default" onClick={onClose}>
                Cancel
              </Button>
              <Button loading={add.isPending} onClick={() => add.mutate()}>
                Add rows
              </Button>
            </Group>
          </>
        )}
      </Stack>
    </Modal>
  );
}
