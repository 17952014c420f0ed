import { Button } from "@mantine/core";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Summary } from "../runs/queries";
import { Empty } from "../shared/Empty";
import { Loaded } from "../shared/Loaded";
import { ErrorNotice } from "../shared/Notice";
import { HoldRows, useHeld } from "./holdingRows";
import { RowCells } from "./RowCells";
import { TableFooter } from "./TableFooter";
import { PAGE_ROWS, useFirstBlock, useLaterBlocks } from "./useRowBlocks";
import { NO_FILTERS, type TableView } from "./useTableView";
import { VersionHeader } from "./VersionHeader";

const NARROWEST = 270;
const ROW_HEIGHT = 76;

export function ResultsTable({ view, summaries }: { view: TableView; summaries: Summary[] }) {
  const { versions, baseline } = view.filter;
  const scroller = useRef<HTMLDivElement>(null);
  const first = useFirstBlock(view);
  const [holds, setHolds] = useState(0);
  const listing = JSON.stringify([view.filter, view.page]);
  const shown = `${listing} ${first.isPending || first.isPlaceholderData}`;
  const total = useHeld(first.data?.total, holds > 0, shown);
  const searched = first.data?.searched ?? 1;
  const skipped = (view.page - 1) * PAGE_ROWS;
  const size = Math.max(0, Math.min(PAGE_ROWS, (total ?? 0) - skipped));
  const list = useVirtualizer({
    count: size,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  const items = list.getVirtualItems();
  const later = useLaterBlocks(
    view,
    items.map(({ index }) => index),
  );

  const fetched = (index: number) => first.data?.rows[index] ?? later.rowAt(index);
  const held = useHeld(
    new Map(items.map(({ index }) => [index, fetched(index)])),
    holds > 0,
    shown,
  );
  const rows = items.map(({ index }) => held.get(index));
  // Heights are remembered by place, and a sort puts other rows there.
  const order = rows.map((row) => row?.position).join();
  useLayoutEffect(() => {
    if (!order) return;
    for (const row of scroller.current?.querySelectorAll<HTMLElement>("[data-index]") ?? [])
      list.resizeItem(Number(row.dataset.index), row.offsetHeight);
  }, [order, list]);

  useEffect(() => {
    if (listing) scroller.current?.scrollTo({ top: 0 });
  }, [listing]);

  const layout = {
    "--columns": `minmax(${NARROWEST}px, 1.15fr) ${versions.map(() => `minmax(${NARROWEST}px, 1fr)`).join(" ")}`,
    minWidth: NARROWEST * (versions.length + 1),
  } as CSSProperties;
  return (
    <HoldRows value={setHolds}>
      {" "}
      <div ref={scroller} className="sheet" data-density={view.density}>
        <div
          role="table"
          hidden={first.isLoadingError}
          aria-label="Outputs"
          aria-rowcount={(total ?? 0) + 1}
          aria-busy={first.isPlaceholderData || first.isPending || searched < 1}
          style={layout}
        >
          <div role="rowgroup" className="sheet-head">
            <div role="row" className="sheet-row" aria-rowindex={1}>
              <div role="columnheader">
                <b>Input</b>
              </div>
              {versions.map((id) => (
                <VersionHeader
                  key={id}
                  view={view}
                  summary={summaries.find(({ version_id }) => version_id === id)}
                />
              ))}
            </div>
          </div>
          {/* The rows follow one another in the normal flow, so a wrong height cannot make two overlap. */}
          <div
            role="rowgroup"
            style={{
              minHeight: list.getTotalSize(),
              paddingTop: items[0]?.start,
              overflowAnchor: "none",
            }}
          >
            {" "}
            {items.map(({ index }, place) => {
              const row = rows[place];
              return (
                <div
                  key={row?.position ?? `waiting ${index}`}
                  ref={row && list.measureElement}
                  role="row"
                  className="sheet-row"
                  aria-rowindex={skipped + index + 2}
                  data-index={index}
                  data-selected={row?.position === view.row}
                >
                  {row ? (
                    <RowCells
                      row={row}
                      versions={versions.join()}
                      diffAgainst={view.density === "diff" ? versions.indexOf(baseline ?? 0) : -1}
                      changeUrl={view.changeUrl}
                    />
                  ) : (
                    <div role="cell" className="caption" style={{ height: ROW_HEIGHT }}>
                      Loading…
                    </div>
                  )}
                </div>
              );
            })}
          </div>
        </div>
        <Loaded query={first}>
          {() =>
            size === 0 &&
            searched === 1 && (
              <Empty title="No rows match" text="Nothing passes these filters.">
                <Button variant="default" onClick={() => view.change(NO_FILTERS)}>
                  Show all rows
                </Button>
              </Empty>
            )
          }
        </Loaded>
      </div>
      <ErrorNotice error={later.error} />
      <TableFooter
        view={view}
        total={total}
        searched={searched}
        pages={Math.ceil((total ?? 0) / PAGE_ROWS)}
        busy={first.isPlaceholderData || searched < 1}
      />
    </HoldRows>
  );
}
