import { Button, Drawer, Group } from "@mantine/core";
import { ChevronLeft, ChevronRight, Pencil } from "lucide-react";
import { useState } from "react";
import { lastPosition, useDataset, useRow } from "../datasets/queries";
import type { Summary } from "../runs/queries";
import { IconButton } from "../shared/IconButton";
import { Loaded } from "../shared/Loaded";
import { RowEditor } from "./editing/RowEditor";
import { RowContents } from "./RowContents";
import type { TableView } from "./useTableView";

export function RowPanel({ view, summaries }: { view: TableView; summaries: Summary[] }) {
  const last = lastPosition(useDataset());
  const [edited, setEdited] = useState<number>();
  const isEditing = edited === view.row;
  const query = useRow(view.row, view.filter.versions);
  const go = (row: number) => view.changeUrl({ row }, { replace: true });
  return (
    <Drawer.Root
      opened
      position="right"
      closeOnClickOutside={!isEditing}
      size="min(920px, 100vw)"
      onClose={() => view.changeUrl({ open: null })}
    >
      <Drawer.Overlay backgroundOpacity={0.25} />
      <Drawer.Content>
        <Drawer.Header role="presentation">
          <Drawer.Title fw={600}>
            Row {view.row}
            {query.data?.is_test && " (test row)"}
          </Drawer.Title>
          <Group gap={4}>
            {query.data?.is_deleted === false && !isEditing && (
              <Button
                variant="default"
                mr="xs"
                leftSection={<Pencil />}
                onClick={() => setEdited(view.row)}
              >
                Edit
              </Button>
            )}
            <IconButton
              label="Previous row in the file"
              disabled={view.row === 1 || isEditing}
              onClick={() => go(view.row - 1)}
            >
              <ChevronLeft />
            </IconButton>
            <IconButton
              label="Next row in the file"
              disabled={view.row === last || isEditing}
              onClick={() => go(view.row + 1)}
            >
              <ChevronRight />
            </IconButton>
            <Drawer.CloseButton aria-label="Close" data-autofocus />
          </Group>
        </Drawer.Header>
        <Drawer.Body>
          <Loaded query={query}>
            {(row) => (
              <RowContents
                row={row}
                summaries={summaries}
                editor={
                  isEditing && (
                    <RowEditor
                      position={view.row}
                      versions={view.filter.versions}
                      onClose={() => setEdited(undefined)}
                    />
                  )
                }
              />
            )}
          </Loaded>
        </Drawer.Body>
      </Drawer.Content>
    </Drawer.Root>
  );
}
