import { Popover } from "@mantine/core";
import { Pencil } from "lucide-react";
import { useRef, useState } from "react";
import { useDataset } from "../../datasets/queries";
import type { Row } from "../../runs/queries";
import { IconButton } from "../../shared/IconButton";
import { useHoldRows } from "../holdingRows";
import { RowEditor } from "./RowEditor";
import { useRowDraft } from "./RowForm";

const LONGEST_SUGGESTION = 200;

function suggestionsIn({ outputs }: Row) {
  const whole = outputs.filter(({ status, shortened }) => status === "done" && !shortened);
  const texts = new Set(whole.map(({ text }) => text.trim()));
  return [...texts].filter((text) => text.length <= LONGEST_SUGGESTION);
}

/** Edits a row where it stands in the table, starting at its expected answer. */
export function EditButton({ row, versions }: { row: Row; versions: number[] }) {
  const { expected } = useDataset().roles;
  const [opened, setOpened] = useState(false);
  const isDirty = useRowDraft(row.position)[0] !== undefined;
  useHoldRows(opened);
  const button = useRef<HTMLButtonElement>(null);
  function close() {
    setOpened(false);

    button.current?.focus();
  }
  return (
    <Popover
      opened={opened}
      onDismiss={close}
      closeOnClickOutside={!isDirty}
      position="bottom-end"
      width="min(460px, 94vw)"
      shadow="md"
      hideDetached={false}
      middlewares={{ flip: true, shift: { crossAxis: true, padding: 8 } }}
      trapFocus
    >
      <Popover.Target>
        <IconButton
          ref={button}
          className={opened || isDirty ? undefined : "on-hover"}
          size={24}
          label={`Edit row ${row.position}`}
          onClick={() => setOpened(true)}
        >
          <Pencil />
        </IconButton>
      </Popover.Target>
      <Popover.Dropdown mah="80vh" style={{ overflowY: "auto" }}>
        <RowEditor
          position={row.position}
          versions={versions}
          focus={expected}
          suggestions={suggestionsIn(row)}
          onClose={close}
        />
      </Popover.Dropdown>
    </Popover>
  );
}
