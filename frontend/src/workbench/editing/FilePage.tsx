import { Button, Group, Loader, Radio, SegmentedControl, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "react-router";
import { useChange } from "../../api/cache";
import { type Api, api, ask, inDataset } from "../../api/client";
import { FileDrop } from "../../datasets/FileDrop";
import { useDataset } from "../../datasets/queries";
import { ReadingPanel } from "../../datasets/ReadingPanel";
import { fileKey, multipart, type Reading, useChosenFile, useReading } from "../../datasets/upload";
import { Chip } from "../../shared/Chip";
import { count, whole } from "../../shared/format";
import { ErrorNotice, Notice } from "../../shared/Notice";
import { Page, Panel } from "../../shared/Page";
import { useGo } from "../../shared/useGo";
import { optionsOf } from "../../shared/useUrl";
import { KINDS, kinds, RowChanges } from "./RowChanges";
import { offerUndo, useEditor } from "./useEdit";

type Preview = Api<"UpdatePreview">;

const MODES = { add: "Add and correct rows", whole: "Replace all rows" };
const KEEPS = {
  merge: "Keep them, unless the file has changed the same cell",
  edits: "Keep them all",
  file: "Discard them, and follow the file",
};

function Conflicts({ preview, keep }: { preview: Preview; keep: string }) {
  return (
    <Notice tone="warn">
      The file has also changed what {count(preview.conflict_count, "edit")} by hand changed.{" "}
      {keep === "edits" ? "The edits will stay." : "The file will win, and the history keeps both."}
      {preview.conflicts.map(({ position, column, edit, file }) => (
        <div key={`${position} ${column}`}>
          Row {position}
          {column && `, ${column}`}: “{edit}” by hand;{" "}
          {file == null ? "the file lacks the row" : `“${file}” in the file`}.
        </div>
      ))}
    </Notice>
  );
}

function Changes({ reading, start }: { reading: Reading; start: keyof typeof MODES }) {
  const { id, revision } = useDataset();
  const go = useGo();
  const author = useEditor();
  const [mode, setMode] = useState<string>(start);
  const [keep, setKeep] = useState("merge");
  const { file, options } = reading;
  const fields = { ...options, whole: String(mode === "whole"), keep };
  const params = inDataset(id);
  const query = useQuery({
    queryKey: ["file changes", id, revision, fileKey(file), fields],
    queryFn: () =>
      ask(
        api.POST("/api/datasets/{dataset_id}/file/preview", { params, ...multipart(file, fields) }),
      ),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    meta: { costly: true },
  });
  const preview = query.data;
  const apply = useChange(
    async () => {
      const form = multipart(file, { ...fields, author, revision: preview?.revision });
      const sent = ask(api.POST("/api/datasets/{dataset_id}/file", { params, ...form }));
      // It is refused if someone has edited the dataset since, and the preview is then out of date.
      sent.catch(() => query.refetch());
      const made = await sent;
      offerUndo(`${file.name} is applied.`, made, author);
      await go(`/datasets/${id}`);
    },
    { inline: true },
  );
  const changes = preview
    ? kinds.reduce((sum, kind) => sum + preview[kind], preview.shape.length)
    : 0;
  const verb =
    changes === preview?.added
      ? `Add ${count(changes, "row")}`
      : `Apply ${count(changes, "change")}`;
  return (
    <Panel
      title="What will change"
      actions={
        <Button disabled={!changes} loading={apply.isPending} onClick={() => apply.mutate()}>
          {changes ? verb : "Apply"}
        </Button>
      }
    >
      <Group gap="xs">
        <SegmentedControl
          aria-label="What the file is"
          data={optionsOf(MODES)}
          value={mode}
          onChange={setMode}
        />
        {query.isFetching && <Loader size="xs" role="status" aria-label="Comparing the rows" />}
        {preview &&
          kinds.map(
            (kind) =>
              preview[kind] > 0 && (
                <Chip key={kind} tone={KINDS[kind].tone}>
                  {whole(preview[kind])} {KINDS[kind].name.toLowerCase()}
                </Chip>
              ),
          )}
        {preview && <Chip>{whole(preview.same)} the same</Chip>}
      </Group>
      <ErrorNotice error={query.error ?? apply.error} />
      {preview && (
        <>
          {mode === "add" && preview.absent > 0 && (
            <Text size="xs" c="dimmed">
              The file lacks {count(preview.absent, "row")} of the dataset, which will stay.
            </Text>
          )}
          {preview.shape.length > 0 && (
            <Notice tone="warn">Also: {preview.shape.join(", ")}.</Notice>
          )}
          {preview.conflict_count > 0 && <Conflicts preview={preview} keep={keep} />}
          {(preview.edits_kept > 0 || preview.conflict_count > 0 || keep !== "merge") && (
            <Radio.Group label="Some rows have been edited by hand" value={keep} onChange={setKeep}>
              <Stack gap={6} mt={6}>
                {optionsOf(KEEPS).map((option) => (
                  <Radio key={option.value} size="xs" {...option} />
                ))}
              </Stack>
            </Radio.Group>
          )}
          {!changes && <Notice>The file changes nothing.</Notice>}
          <RowChanges of={preview} />
        </>
      )}
    </Panel>
  );
}

function FileForm({
  file,
  start,
  onDiscard,
}: {
  file: File;
  start: keyof typeof MODES;
  onDiscard: () => void;
}) {
  const reading = useReading(file);
  return (
    <>
      <ReadingPanel reading={reading} onDiscard={onDiscard} />
      {reading.preview.isSuccess && <Changes reading={reading} start={start} />}
    </>
  );
}

export default function FilePage() {
  const [file, setFile] = useChosenFile();
  const adds = useLocation().pathname.endsWith("add-rows");
  return (
    <Page
      title={adds ? "Add rows" : "Update from a file"}
      about={`Rows that the dataset has keep their outputs and labels. Its columns are ${useDataset().columns.join(", ")}.`}
      width={1200}
    >
      {file ? (
        <FileForm file={file} start={adds ? "add" : "whole"} onDiscard={() => setFile(undefined)} />
      ) : (
        <FileDrop onFile={setFile} />
      )}
    </Page>
  );
}
