import { Button, Text } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { ApiError } from "../../api/errors";
import { useDataset } from "../../datasets/queries";
import { Loaded } from "../../shared/Loaded";
import { ErrorNotice, Notice } from "../../shared/Notice";
import { useCellsOnce } from "./queries";
import { type Cells, RowForm, useRowDraft } from "./RowForm";
import { useEdit } from "./useEdit";

interface Props {
  position: number;
  versions: number[];
  focus?: string | null;
  suggestions?: string[];

  onClose: () => void;
}

export function RowEditor({ position, versions, onClose, ...form }: Props) {
  const { inputs = [] } = useDataset().roles;
  const query = useCellsOnce(position);
  const [, store] = useRowDraft(position);
  const edit = useEdit({
    versions,
    inline: true,
    onDone() {
      store(undefined);
      onClose();
    },
  });
  const revision = query.data?.revision;
  const save = (cells: Cells, seen?: number) =>
    edit.mutate({
      change: [{ position, cells }],
      revision: seen,
      said: `Row ${position} is saved.`,
    });

  function notice(changed: Cells) {
    if (edit.error instanceof ApiError && edit.error.status === 409 && edit.variables?.change) {
      const overwrite = (
        <Button variant="default" flex="none" onClick={() => save(changed)}>
          Save mine
        </Button>
      );
      return (
        <Notice tone="bad" action={overwrite}>
          {edit.error.message}
        </Notice>
      );
    }
    if (edit.error) return <ErrorNotice error={edit.error} />;
    return (
      inputs.some((column) => Object.hasOwn(changed, column)) && (
        <Text size="xs" c="dimmed">
          A changed input needs new outputs. Its present outputs and labels are kept, and come back
          if you undo the change.
        </Text>
      )
    );
  }
  return (
    <Loaded query={query}>
      {({ cells }) => (
        <RowForm
          {...form}
          cells={cells}
          verb="Save"
          busy={edit.isPending}
          notice={notice}
          position={position}
          revision={revision}
          onSave={save}
          onClose={onClose}
        >
          <Button
            variant="subtle"
            c="var(--bad)"
            px={6}
            leftSection={<Trash2 />}
            onClick={() =>
              edit.mutate({ delete: [position], revision, said: `Row ${position} is deleted.` })
            }
          >
            Delete row
          </Button>
        </RowForm>
      )}
    </Loaded>
  );
}

export function RestoreButton({ position }: { position: number }) {
  const edit = useEdit();
  return (
    <Button
      variant="default"
      size="compact-xs"
      h={24}
      flex="none"
      aria-label={`Restore row ${position}`}
      loading={edit.isPending}
      onClick={() => edit.mutate({ restore: [position], said: `Row ${position} is restored.` })}
    >
      Restore
    </Button>
  );
}
