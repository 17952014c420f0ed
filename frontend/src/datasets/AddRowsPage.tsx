import { Button } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useChange } from "../api/cache";
import { api, ask, inDataset } from "../api/client";
import { count } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { Page, Panel } from "../shared/Page";
import { FileDrop } from "./FileDrop";
import { PreviewTable } from "./PreviewTable";
import { useDataset } from "./queries";
import { ReadingPanel } from "./ReadingPanel";
import { multipart, useReading } from "./upload";

function AddRowsForm({ file, onDiscard }: { file: File; onDiscard: () => void }) {
  const { id } = useDataset();
  const navigate = useNavigate();
  const reading = useReading(file);
  const preview = reading.preview.data;
  const add = useChange(
    () =>
      ask(
        api.POST("/api/datasets/{dataset_id}/rows", {
          params: inDataset(id),
          ...multipart(file, reading.options),
        }),
      ),
    { inline: true, onDone: () => navigate(`/datasets/${id}`) },
  );
  return (
    <>
      <ReadingPanel reading={reading} onDiscard={onDiscard} />
      {preview && (
        <Panel
          title="The new rows"
          actions={
            <Button disabled={!reading.ready} loading={add.isPending} onClick={() => add.mutate()}>
              Add {count(preview.row_count, "row")}
            </Button>
          }
        >
          <ErrorNotice error={add.error} />
          <PreviewTable preview={preview} />
        </Panel>
      )}
    </>
  );
}

export default function AddRowsPage() {
  const [file, setFile] = useState<File>();
  return (
    <Page
      title="Add rows"
      about={`The file needs the same columns, in any order: ${useDataset().columns.join(", ")}.`}
      width={1400}
    >
      {file ? (
        <AddRowsForm file={file} onDiscard={() => setFile(undefined)} />
      ) : (
        <FileDrop onFile={setFile} />
      )}
    </Page>
  );
}
