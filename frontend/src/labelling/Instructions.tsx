import { Button, Group, Text, Textarea } from "@mantine/core";
import { useIsAdmin } from "../access/session";
import { useChange } from "../api/cache";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset, useDraftName } from "../datasets/queries";
import { ErrorNotice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { useDraft } from "../shared/useDraft";
import { useLabellingSetup } from "./queries";

export const changeSetup = (datasetId: number, body: Api<"LabellingChange">) =>
  ask(api.PATCH("/api/datasets/{dataset_id}/labelling", { params: inDataset(datasetId), body }));

export function Instructions() {
  const { id } = useDataset();
  const admin = useIsAdmin();
  const { data, error } = useLabellingSetup();
  const [draft, setDraft] = useDraft<string>(useDraftName("instructions"));
  const close = () => setDraft(undefined);
  const save = useChange(() => changeSetup(id, { instructions: draft }), {
    inline: true,
    onDone: close,
  });
  const editing = admin && draft !== undefined;
  return (
    <Panel
      title="Instructions"
      actions={
        admin &&
        data &&
        !editing && (
          <Button
            variant="subtle"
            size="compact-xs"
            h={24}
            onClick={() => setDraft(data.instructions)}
          >
            Edit
          </Button>
        )
      }
    >
      {editing ? (
        <>
          <Textarea
            aria-label="Instructions"
            description="Everyone who labels sees this, and a drafted judge starts from it."
            autosize
            autoFocus
            minRows={4}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          <Group gap={6}>
            <Button loading={save.isPending} onClick={() => save.mutate()}>
              Save instructions
            </Button>
            <Button variant="default" onClick={close}>
              Cancel
            </Button>
          </Group>
        </>
      ) : (
        data && (
          <Text className="prose" c={data.instructions ? undefined : "dimmed"}>
            {data.instructions || "An output is good if you would be glad to use it as it is."}
          </Text>
        )
      )}
      <ErrorNotice error={save.error ?? error} />
    </Panel>
  );
}
