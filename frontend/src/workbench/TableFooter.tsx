import { Button, Group, Loader, Pagination, SegmentedControl, Select, Text } from "@mantine/core";
import { useDataset } from "../datasets/queries";
import { count, whole } from "../shared/format";
import { optionsOf } from "../shared/useUrl";
import { AddRowButton } from "./editing/AddRowButton";
import { DENSITIES, NO_FILTERS, ORDERS, type TableView } from "./useTableView";

interface Props {
  view: TableView;
  total?: number;
  /** The share of the rows that a search for a text has got through. */
  searched: number;
  pages: number;
  busy: boolean;
}

export function TableFooter({ view, total, searched, pages, busy }: Props) {
  const all = count(useDataset().row_count, "row");
  const passing = view.filtered ? `${whole(total)} of ${all}` : all;
  const counted = view.filter.show === "deleted" ? count(total ?? 0, "deleted row") : passing;
  return (
    <Group gap="xs" px={12} py={6} style={{ borderTop: "1px solid var(--line)" }}>
      <Text size="xs" c="dimmed" role="status">
        {searched < 1
          ? `${whole(total)} found so far, in ${Math.floor(100 * searched)}% of the rows`
          : counted}
      </Text>
      <AddRowButton
        variant="subtle"
        size="compact-xs"
        h={24}
        onAdded={(row) => view.changeUrl({ row }, { replace: true })}
      />
      {view.filtered && (
        <Button variant="subtle" size="compact-xs" h={24} onClick={() => view.change(NO_FILTERS)}>
          Clear filters
        </Button>
      )}
      {busy && <Loader size={13} />}
      <Group gap="xs" ml="auto">
        {pages > 1 && (
          <Pagination
            size="sm"
            gap={4}
            siblings={0}
            total={pages}
            value={view.page}
            onChange={(page) => view.changeUrl({ page })}
            getControlProps={(control) => ({ "aria-label": `${control} page` })}
          />
        )}
        <Select
          className="table-options"
          aria-label="Order"
          w={160}
          data={optionsOf(ORDERS)}
          value={view.order}
          onChange={(order) => view.change({ order })}
          comboboxProps={{ width: 190 }}
        />
        <SegmentedControl
          className="table-options"
          aria-label="Density"
          data={optionsOf(DENSITIES)}
          value={view.density}
          onChange={(density) => view.changeUrl({ density })}
        />
      </Group>
    </Group>
  );
}
