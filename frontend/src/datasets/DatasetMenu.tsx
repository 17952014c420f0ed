import { ActionIcon, Button, Menu, Modal, Stack, TextInput } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { datasetKey, queryClient, useChange } from "../api/cache";
import { api, ask, inDataset } from "../api/client";
import { Confirm } from "../shared/Confirm";
import { count } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import type { Dataset } from "./queries";

const ROUTE = "/api/datasets/{dataset_id}";

function Rename({ dataset, onClose }: { dataset: Dataset; onClose: () => void }) {
  const [name, setName] = useState(dataset.name);
  const rename = useChange(
    () => ask(api.PATCH(ROUTE, { params: inDataset(dataset.id), body: { name } })),
    { inline: true, onDone: onClose },
  );
  return (
    <Modal opened onClose={onClose} title="Rename the dataset">
      <Stack
        component="form"
        onSubmit={(event) => {
          event.preventDefault();
          rename.mutate();
        }}
      >
        <TextInput
          label="Name"
          data-autofocus
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <ErrorNotice error={rename.error} />
        <Button type="submit" ml="auto" loading={rename.isPending}>
          Rename
        </Button>
      </Stack>
    </Modal>
  );
}

export function DatasetMenu({ dataset }: { dataset: Dataset }) {
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const navigate = useNavigate();
  const close = () => setDialog(undefined);
  async function remove() {
    await ask(api.DELETE(ROUTE, { params: inDataset(dataset.id) }));
    await navigate("/");
    // Or Back would show it as it was.
    queryClient.removeQueries({ queryKey: datasetKey(dataset.id) });
  }
  return (
    <>
      <Menu position="bottom-start">
        <Menu.Target>
          <ActionIcon aria-label={`Actions for ${dataset.name}`}>
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to={`/datasets/${dataset.id}/add-rows`}>
            Add rows
          </Menu.Item>
          <Menu.Item component={Link} to={`/datasets/${dataset.id}/update`}>
            Update from a file
          </Menu.Item>
          <Menu.Item component={Link} to={`/datasets/${dataset.id}/generate`}>
            Generate test cases
          </Menu.Item>
          <Menu.Item onClick={() => setDialog("rename")}>Rename</Menu.Item>
          <Menu.Item c="var(--bad)" onClick={() => setDialog("delete")}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === "rename" && <Rename dataset={dataset} onClose={close} />}
      {dialog === "delete" && (
        <Confirm
          title="Delete the dataset?"
          text={`“${dataset.name}” will be deleted for good, with its ${count(dataset.row_count, "row")}, prompt versions, outputs, labels and recorded replies. Backups made earlier keep their copy.`}
          verb="Delete"
          action={remove}
          onClose={close}
        />
      )}
    </>
  );
}
