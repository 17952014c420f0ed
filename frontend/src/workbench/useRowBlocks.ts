import { useQueries, useQuery } from "@tanstack/react-query";
import { useDataset } from "../datasets/queries";
import { tableQuery } from "../runs/queries";
import type { TableView } from "./useTableView";

/** A browser caps an element's height near 17 million pixels, so one scroll holds this many rows. */
export const PAGE_ROWS = 2000;
const BLOCK_ROWS = 40;

function useBlockQuery({ filter, page, density }: TableView) {
  const { id } = useDataset();
  const characters = density === "compact" ? 500 : 4000;
  return (block: number) =>
    tableQuery(id, {
      ...filter,
      characters,
      partial: true,
      limit: BLOCK_ROWS,
      offset: (page - 1) * PAGE_ROWS + block * BLOCK_ROWS,
    });
}

/** A page's first rows and its total. The last filter's stay on show until the new ones come. */
export function useFirstBlock(view: TableView) {
  const columns = view.filter.versions.join();
  return useQuery({
    ...useBlockQuery(view)(0),
    meta: { columns },
    placeholderData: (previous, query) => (query?.meta?.columns === columns ? previous : undefined),
  });
}

/** Fetches the later blocks that hold these rows of the page. */
export function useLaterBlocks(view: TableView, indexes: number[]) {
  const blockOf = (index: number) => Math.floor(index / BLOCK_ROWS);
  const blocks = [...new Set(indexes.map(blockOf))].filter((block) => block > 0);
  const results = useQueries({ queries: blocks.map(useBlockQuery(view)) });
  return {
    rowAt: (index: number) =>
      results[blocks.indexOf(blockOf(index))]?.data?.rows[index % BLOCK_ROWS],
    error: results.find((result) => result.error)?.error,
  };
}
