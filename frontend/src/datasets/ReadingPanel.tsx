import { Autocomplete, Button, Group, Loader, Select } from "@mantine/core";
import { Faults } from "../shared/Faults";
import { count } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { NumberField } from "../shared/NumberField";
import { Panel } from "../shared/Page";
import { optionsOf } from "../shared/useUrl";
import { Warnings } from "../shared/Warnings";
import type { Reading, ReadOptions } from "./upload";

const SEPARATORS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe" };
const ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "cp1252", "cp1251", "shift_jis", "gb18030"];

export function ReadingPanel({ reading, onDiscard }: { reading: Reading; onDiscard: () => void }) {
  const { file, options, setOptions, preview } = reading;
  const read = preview.data;
  const set = (change: ReadOptions) => setOptions({ ...options, ...change });
  const delimited = !read || read.format === "csv";
  return (
    <Panel
      title={file.name}
      about={read && `${count(read.row_count, "row")}, ${count(read.columns.length, "column")}`}
      actions={
        <Button variant="default" onClick={onDiscard}>
          Use another file
        </Button>
      }
    >
      <Faults of={preview.error}>
        <Group gap="xs" align="flex-end">
          {delimited && (
            <>
              <Select
                label="Separator"
                placeholder="Detect"
                data={optionsOf(SEPARATORS)}
                value={options.separator ?? read?.separator ?? null}
                onChange={(separator) => set({ separator })}
              />
              <Autocomplete
                size="xs"
                label="Encoding"
                placeholder={read?.encoding ?? "Detect"}
                data={ENCODINGS}
                onOptionSubmit={(encoding) => set({ encoding })}
                onBlur={(event) => set({ encoding: event.target.value || undefined })}
              />
            </>
          )}
          {(delimited || read.format === "xlsx") && (
            <NumberField
              field="header_row"
              placeholder="Detect"
              w={100}
              allowDecimal={false}
              value={options.header_row ?? read?.header_row}
              onChange={(header_row) => set({ header_row })}
            />
          )}
          {read && read.sheets.length > 1 && (
            <Select
              label="Sheet"
              data={read.sheets}
              value={options.sheet ?? read.sheet}
              onChange={(sheet) => set({ sheet })}
            />
          )}
          {preview.isFetching && (
            <Loader size="xs" mb={6} role="status" aria-label="Reading the file" />
          )}
        </Group>
      </Faults>
      <ErrorNotice error={preview.error} />
      <Warnings of={read?.notices} />
    </Panel>
  );
}
