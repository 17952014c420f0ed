import { fileKey, useChosenFile } from "./upload";
import "./import.css";
import { Button, Group, TextInput } from "@mantine/core";
import { useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { count } from "../shared/format";
import { ErrorNotice, Notice } from "../shared/Notice";
import { Page, Panel } from "../shared/Page";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";
import { FileDrop } from "./FileDrop";
import { FirstRequest } from "./FirstRequest";
import { PreviewTable } from "./PreviewTable";
import { ReadingPanel } from "./ReadingPanel";
import { type Roles, withRole } from "./roles";
import { multipart, usePreview, useReading } from "./upload";

function ImportForm({ file, onDiscard }: { file: File; onDiscard: () => void }) {
  const go = useGo();
  const reading = useReading(file);
  const preview = reading.preview.data;
  const [name = file.name.replace(/\.[^.]*$/, ""), setName] = useDraft<string>(
    `name:${fileKey(file)}`,
  );
  const [chosen, setRoles] = useDraft<Roles>(`roles:${JSON.stringify(preview?.columns)}`);
  const roles = chosen ?? preview?.roles;
  const withRoles = usePreview(file, reading.options, chosen);
  const proposed = !chosen && preview?.first_look.answer_is_proposed && preview.roles.expected;
  const save = useChange(
    () =>
      ask(
        api.POST(
          "/api/datasets",
          multipart(file, { ...reading.options, name, roles: JSON.stringify(roles) }),
        ),
      ),
    {
      inline: true,
      onDone: ({ id }) => {
        setRoles(undefined);
        setName(undefined);
        reading.setOptions(undefined);
        go(`/datasets/${id}`, { replace: true });
      },
    },
  );
  return (
    <>
      <ReadingPanel reading={reading} onDiscard={onDiscard} />
      {preview && (
        <Panel
          title="Check the columns' roles"
          about={`Inputs go into the prompt. The expected answer is only for scoring. ${roles?.split ? "The split column names the test rows" : "A quarter of the rows is kept for testing"}, which the optimizer never sees.`}
          actions={
            <>
              <TextInput
                aria-label="Dataset name"
                w={220}
                value={name}
                onChange={(event) => setName(event.target.value)}
              />
              <Button
                disabled={!reading.ready}
                loading={save.isPending}
                onClick={() => save.mutate()}
              >
                Import {count(preview.row_count, "row")}
              </Button>
            </>
          }
        >
          <ErrorNotice error={save.error} />
          {proposed && (
            <Notice
              action={
                <Group gap={6} wrap="nowrap">
                  <Button variant="default" onClick={() => setRoles(preview.roles)}>
                    Yes
                  </Button>
                  <Button
                    variant="default"
                    onClick={() => setRoles(withRole(preview.roles, proposed, "input"))}
                  >
                    No, it is an input
                  </Button>
                </Group>
              }
            >
              Does <b>{proposed}</b> hold the right answers? It looks like it, so it is kept out of
              the prompt.
            </Notice>
          )}
          <div className="import-check">
            <PreviewTable preview={preview} roles={roles} onRoles={setRoles} />
            <FirstRequest query={withRoles} />
          </div>
        </Panel>
      )}
    </>
  );
}

export default function ImportPage() {
  const [file, choose] = useChosenFile();
  return (
    <Page title="Import a dataset" width={1400}>
      {file ? <ImportForm file={file} onDiscard={() => choose()} /> : <FileDrop onFile={choose} />}
    </Page>
  );
}
