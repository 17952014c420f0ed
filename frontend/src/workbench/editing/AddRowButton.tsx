import { Button, type ButtonProps, Modal } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { ErrorNotice } from "../../shared/Notice";
import { RowForm, useRowDraft } from "./RowForm";
import { useEdit } from "./useEdit";

type Props = { onAdded?: (position: number) => void };

function AddRow({ onAdded, onClose }: Props & { onClose: () => void }) {
  const [, store] = useRowDraft();
  const edit = useEdit({
    inline: true,
    onDone: ({ positions: [position] }) => {
      store(undefined);
      onClose();
      if (position) onAdded?.(position);
    },
  });
  return (
    <Modal opened onClose={onClose} title="Add a row" size="lg" closeOnClickOutside={false}>
      <RowForm
        cells={{}}
        verb="Add"
        busy={edit.isPending}
        notice={() => <ErrorNotice error={edit.error} />}
        onSave={(cells) => edit.mutate({ add: [cells], said: "The row is added, at the end." })}
        onClose={onClose}
      />
    </Modal>
  );
}

export function AddRowButton({ onAdded, ...look }: Props & ButtonProps) {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <Button variant="default" leftSection={<Plus />} {...look} onClick={() => setOpened(true)}>
        Add a row
      </Button>
      {opened && <AddRow onAdded={onAdded} onClose={() => setOpened(false)} />}
    </>
  );
}
