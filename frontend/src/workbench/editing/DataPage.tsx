import { Anchor, Button, Select, SimpleGrid } from "@mantine/core";
import { Upload } from "lucide-react";
import { Link } from "react-router";
import { useDataset, useDraftName } from "../../datasets/queries";
import { ROLE_NAMES, type Role, type Roles, roleOf, withRole } from "../../datasets/roles";
import { count } from "../../shared/format";
import { ErrorNotice } from "../../shared/Notice";
import { Page, Panel } from "../../shared/Page";
import { useDraft } from "../../shared/useDraft";
import { useGo } from "../../shared/useGo";
import { optionsOf } from "../../shared/useUrl";
import { AddRowButton } from "./AddRowButton";
import { Revisions } from "./Revisions";
import { useEdit } from "./useEdit";

function Columns() {
  const dataset = useDataset();
  const [draft, setDraft] = useDraft<{ roles: Roles; revision: number }>(useDraftName("roles"));
  const edit = useEdit({ inline: true, onDone: () => setDraft(undefined) });
  const { roles, revision } = draft ?? dataset;
  return (
    <Panel
      title="Column roles"
      about="Another expected column needs new scores, and no new outputs."
      actions={
        draft && (
          <>
            <Button variant="default" onClick={() => setDraft(undefined)}>
              Cancel
            </Button>
            <Button
              loading={edit.isPending}
              onClick={() => edit.mutate({ ...draft, said: "The roles are saved." })}
            >
              Save roles
            </Button>
          </>
        )
      }
    >
      <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} spacing="sm">
        {dataset.columns.map((column) => (
          <Select
            key={column}
            label={column}
            aria-label={`Role of ${column}`}
            data={optionsOf(ROLE_NAMES)}
            value={roleOf(roles, column)}
            onChange={(role) =>
              setDraft({ roles: withRole(roles, column, role as Role), revision })
            }
          />
        ))}
      </SimpleGrid>
      {draft && <ErrorNotice error={edit.error} />}
    </Panel>
  );
}

export default function DataPage() {
  const { id, row_count, deleted_count, revision } = useDataset();
  const go = useGo();
  return (
    <Page
      title="Data"
      about={
        <>
          {count(row_count, "row")}, at revision {revision}. Edit a row in the{" "}
          <Anchor component={Link} inherit underline="always" to={`/datasets/${id}`}>
            workbench
          </Anchor>
          , by the pencil beside it.{" "}
          {deleted_count > 0 && (
            <Anchor component={Link} inherit underline="always" to={`/datasets/${id}?show=deleted`}>
              {count(deleted_count, "deleted row")}
            </Anchor>
          )}
        </>
      }
      actions={
        <>
          <AddRowButton onAdded={(row) => go(`/datasets/${id}?row=${row}`)} />
          <Button component={Link} to={`/datasets/${id}/update`} leftSection={<Upload />}>
            Update from a file
          </Button>
        </>
      }
    >
      <Columns />
      <Panel
        title="History"
        about="Going back is a change too, so it loses nothing. Past comparisons and runs keep the rows that they were made on."
      >
        <Revisions />
      </Panel>
    </Page>
  );
}
