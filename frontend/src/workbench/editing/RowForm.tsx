import { Button, Group, Stack, Text, Textarea } from "@mantine/core";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useDataset, useDraftName } from "../../datasets/queries";
import { ROLE_NAMES, roleOf } from "../../datasets/roles";
import { FileViews } from "../../shared/FileView";
import { Fold } from "../../shared/Fold";
import { filesIn, untagged } from "../../shared/files";
import { Notice } from "../../shared/Notice";
import { useDraft } from "../../shared/useDraft";

export type Cells = Record<string, string>;

/** With the dataset's revision when typing began, which a save is checked against. */
interface Typed {
  typed: Cells;
  revision?: number;
}

/** An edit stays until it is saved or cancelled. Without a position, it is of a new row. */
export const useRowDraft = (position?: number) =>
  useDraft<Typed>(useDraftName(`row:${position ?? "new"}`));

interface Props {
  position?: number;
  revision?: number;
  cells: Cells;
  /** The column that the cursor starts in. By default, the first input. */
  focus?: string | null;
  /** Outputs that could be taken as the expected answer. */
  suggestions?: string[];
  verb: string;
  busy: boolean;
  /** Gets the cells that differ. */
  onSave: (changed: Cells, revision?: number) => void;
  onClose: () => void;
  /** Shown above the buttons, given the cells that differ. */
  notice?: (changed: Cells) => ReactNode;
  /** Shown beside the buttons. */
  children?: ReactNode;
}

export function RowForm({ cells, focus, suggestions = [], verb, busy, ...props }: Props) {
  const { columns, roles } = useDataset();
  const [draft, store] = useRowDraft(props.position);
  const [wasLeft] = useState(draft !== undefined);
  const { typed = {}, revision = props.revision } = draft ?? {};
  // The server finds a stored file again by its name.
  const savedText = (column: string) => untagged(cells[column] ?? "");
  const textOf = (column: string) =>
    Object.hasOwn(typed, column) ? (typed[column] ?? "") : savedText(column);
  function type(column: string, text: string) {
    const differing = Object.entries({ ...typed, [column]: text }).filter(
      ([name, now]) => now !== savedText(name),
    );
    store(differing.length ? { typed: Object.fromEntries(differing), revision } : undefined);
  }
  const save = () => (draft ? props.onSave(typed, revision) : props.onClose());
  function cancel() {
    store(undefined);
    props.onClose();
  }
  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing) return;
    const isOneLine = !event.currentTarget.value.includes("\n");
    const saves = event.ctrlKey || event.metaKey || (isOneLine && !event.shiftKey);
    if (event.key === "Enter" && saves) save();
    else if (event.key === "Escape") props.onClose();
    else return;
    // Or the page would take it as "run the prompt", or "close the panel".
    event.preventDefault();
    event.stopPropagation();
  }

  const main = [...(roles.inputs ?? []), ...(roles.expected ? [roles.expected] : [])];
  const rest = columns.filter((column) => !main.includes(column));
  const first = focus ?? main[0];
  const offered = suggestions.filter((text) => text !== textOf(roles.expected ?? ""));
  function field(column: string) {
    const role = roleOf(roles, column);
    const named = role === "none" || column === role ? "" : `${ROLE_NAMES[role]}: `;
    const files = Object.hasOwn(typed, column) ? [] : filesIn(cells[column] ?? "", column).files;
    return (
      <div key={column}>
        <Textarea
          label={column === role && role !== "none" ? ROLE_NAMES[role] : named + column}
          autosize
          maxRows={8}
          autoFocus={column === first}
          data-autofocus={column === first || undefined}
          data-mantine-stop-propagation
          value={textOf(column)}
          onChange={(event) => type(column, event.target.value)}
          onFocus={({ target }) => column === roles.expected && target.select()}
          onKeyDown={onKeyDown}
        />
        <FileViews files={files} small />
      </div>
    );
  }
  return (
    <Stack gap="xs">
      {wasLeft && draft && <Notice>This is your unsaved edit. Cancel drops it.</Notice>}
      {main.map(field)}
      {roles.expected && offered.length > 0 && (
        <Group gap={6}>
          <span className="caption">Take an output:</span>
          {offered.map((text) => (
            <Button
              key={text}
              variant="default"
              size="compact-xs"
              h={24}
              maw={220}
              title={text}
              onClick={() => type(roles.expected ?? "", text)}
            >
              <Text inherit truncate span>
                {text}
              </Text>
            </Button>
          ))}
        </Group>
      )}
      {rest.length > 0 && (
        <Fold label="Other columns" open={rest.some((column) => Object.hasOwn(typed, column))}>
          {rest.map(field)}
        </Fold>
      )}
      {props.notice?.(typed)}
      <Group gap="xs">
        {props.children}
        <Button variant="default" ml="auto" onClick={cancel}>
          Cancel
        </Button>
        <Button loading={busy} title="Enter. For a new line, Shift+Enter" onClick={save}>
          {verb}
        </Button>
      </Group>
    </Stack>
  );
}
