import { SegmentedControl, Select, Text } from "@mantine/core";
import { useRef } from "react";
import { useCategories } from "../datasets/queries";
import { Loaded } from "../shared/Loaded";
import { Panel } from "../shared/Page";
import { Pager } from "../shared/Pager";
import { oneOf, type UrlChanges, useUrl, wholeNumber } from "../shared/useUrl";
import { ComparedRow } from "./ComparedRow";
import { type Comparison, type RowQuery, useComparedRows } from "./queries";

const PAGE_SIZE = 5;

const LISTS = {
  all: { label: "All", query: {} },
  improved: { label: "Most improved", query: { outcome: "win", sort: "improved" } },
  regressed: { label: "Most regressed", query: { outcome: "loss", sort: "regressed" } },
  ties: { label: "Ties", query: { outcome: "tie" } },
  errors: { label: "Errors", query: { outcome: "error" } },
} satisfies Record<string, { label: string; query: RowQuery }>;

/** Once there is a result, the rows behind it come first. */
function firstList({ result }: Comparison) {
  if (!result) return "all";
  const { wins, losses } = result.standing;
  return losses > wins ? "regressed" : wins ? "improved" : "all";
}

export function RowBrowser({ view }: { view: Comparison }) {
  const [params, changeUrl] = useUrl();
  const change = (changes: UrlChanges) => changeUrl({ page: null, ...changes }, { replace: true });
  const top = useRef<HTMLDivElement>(null);
  const categories = useCategories().data ?? [];
  const list = oneOf(LISTS, params.get("rows") ?? firstList(view));
  const category = params.get("category") ?? undefined;
  const page = wholeNumber(params.get("page")) || 1;
  const query = useComparedRows(view, {
    ...LISTS[list].query,
    category,
    offset: (page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  });
  function turn(next: number) {
    change({ rows: list, page: next });
    top.current?.scrollIntoView();
  }
  return (
    <div ref={top}>
      <Panel
        title="Rows side by side"
        actions={
          <>
            {categories.length > 0 && (
              <Select
                aria-label="Category"
                placeholder="Any category"
                searchable
                clearable
                clearButtonProps={{ "aria-label": "Any category" }}
                limit={100}
                data={categories.map(({ name }) => name)}
                value={category ?? null}
                onChange={(next) => change({ category: next })}
              />
            )}
            <SegmentedControl
              aria-label="Rows to show"
              data={Object.entries(LISTS).map(([value, { label }]) => ({ value, label }))}
              value={list}
              onChange={(rows) => change({ rows })}
            />
          </>
        }
      >
        <Loaded query={query}>
          {({ rows, total }) => (
            <>
              {rows.map((row) => (
                <ComparedRow key={row.number} view={view} row={row} />
              ))}
              {!rows.length && (
                <Text c="dimmed" size="xs">
                  {view.result
                    ? "There are no such rows."
                    : "Rows appear here as they are decided."}
                </Text>
              )}
              <Pager page={page} size={PAGE_SIZE} total={total} onChange={turn} />
            </>
          )}
        </Loaded>
      </Panel>
    </div>
  );
}
