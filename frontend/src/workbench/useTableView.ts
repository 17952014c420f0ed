import { useMemo } from "react";
import { lastPosition, useDataset } from "../datasets/queries";
import { NOT_NARROWED, narrowingIn } from "../insights/narrowing";
import type { Version } from "../prompts/queries";
import type { TableQuery } from "../runs/queries";
import { SIDES } from "../runs/queries";
import { oneOf, type UrlChanges, useUrl, wholeNumber } from "../shared/useUrl";

export const MOST_VERSIONS = 12;

// In each of these, the first is the default.
export const SHOWS = {
  all: "All outputs",
  failures: "Failures",
  errors: "Errors",
  different: "Different from baseline",
  improved: "Improved",
  regressed: "Regressed",
  unlabelled: "Unlabelled",
  disagrees: "Judge and person disagree",
  tied: "People are tied",
  deleted: "Deleted rows",
};

export const DENSITIES = { compact: "Compact", full: "Full", diff: "Word diff" };
export const ORDERS = {
  position: "File order",
  score: "Lowest score first",
  "-score": "Highest score first",
  change: "Biggest loss first",
  "-change": "Biggest gain first",
};

export const NO_FILTERS = {
  ...NOT_NARROWED,
  show: null,
  focus: null,
  category: null,
  text: null,
  side: null,
};

/** What the table shows, read from the address. By default, the two newest versions. */
export function useTableView(history: Version[]) {
  const [params, changeUrl] = useUrl();
  const last = lastPosition(useDataset());
  return useMemo(() => {
    const named = params
      .get("versions")
      ?.split(",")
      .flatMap((id) => wholeNumber(id) ?? []);
    const versions = [...new Set(named ?? history.slice(-2).map(({ id }) => id))].slice(
      0,
      MOST_VERSIONS,
    );
    const shown = (key: string) => versions.find((id) => id === wholeNumber(params.get(key)));
    const order = oneOf(ORDERS, params.get("order"));
    const filter = {
      versions,
      baseline: shown("baseline") ?? versions[0],
      focus: shown("focus"),
      side: oneOf(SIDES, params.get("side")),
      show: oneOf(SHOWS, params.get("show")),
      category: params.get("category") ?? undefined,
      ...narrowingIn(params),
      text: params.get("text") ?? "",
      sort: order.replace("-", "") as TableQuery["sort"],
      descending: order.startsWith("-"),
    } satisfies TableQuery;
    return {
      filter,
      order,
      filtered: Object.keys(NO_FILTERS).some((key) => params.has(key) && params.get(key) !== "all"),
      density: oneOf(DENSITIES, params.get("density")),
      page: wholeNumber(params.get("page")) || 1,
      row: Math.min(wholeNumber(params.get("row")) || 1, last),
      rowIsOpen: params.has("open"),
      /** For a change to which rows are listed: goes back to the first page. */
      change: (changes: UrlChanges) => changeUrl({ page: null, ...changes }),
      changeUrl,
    };
  }, [params, history, last, changeUrl]);
}

export type TableView = ReturnType<typeof useTableView>;
