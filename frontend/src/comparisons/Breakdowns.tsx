import { SimpleGrid, Table } from "@mantine/core";
import type { ReactNode } from "react";
import type { Api } from "../api/client";
import { count, dollars, duration, percent, points, whole } from "../shared/format";
import { Panel } from "../shared/Page";
import { VerdictChip } from "../shared/VerdictChip";
import type { Comparison, Conclusion } from "./queries";
import { pValue, span } from "./Verdict";

type Column<Row> = [heading: string, cell: (row: Row) => ReactNode];

/** Leaves out a column whose cells are all null, such as scores beside a pairwise judge. */
function Figures<Row extends { name: string }>(props: {
  heading: string;
  rows: Row[];
  columns: Column<Row>[];
}) {
  const { heading, rows } = props;
  const columns = props.columns.filter(([, cell]) => rows.some((row) => cell(row) !== null));
  return (
    <Table fz="xs" horizontalSpacing={6} className="stacked">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{heading}</Table.Th>
          {columns.map(([name]) => (
            <Table.Th key={name} ta="right">
              {name}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={row.name}>
            <Table.Th scope="row" fw={500} className="prose">
              {row.name}
            </Table.Th>
            {columns.map(([name, cell]) => (
              <Table.Td key={name} data-label={name} ta="right" style={{ whiteSpace: "nowrap" }}>
                {cell(row)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

const ifKnown = <T,>(value: T | null, show: (value: T) => ReactNode) =>
  value === null ? null : show(value);

interface Props {
  view: Comparison;
  result: Conclusion;
}

export function Sides({ view, result }: Props) {
  const rows = (["baseline", "challenger"] as const).map((side) => ({
    ...result[side],
    name: `${view[side].name} (${side})`,
    called: view[side].output_column === null,
  }));
  return (
    <Panel title="Score, cost and latency" about="Means for one output.">
      <Figures
        heading="Version"
        rows={rows}
        columns={[
          ["Score", (side) => ifKnown(side.score, percent)],
          ["Cost", (side) => (side.called ? dollars(side.cost) : null)],
          ["Latency", (side) => ifKnown(side.latency, duration)],
          ["Tokens", (side) => ifKnown(side.tokens, whole)],
          ["Characters", (side) => ifKnown(side.characters, whole)],
        ]}
      />
    </Panel>
  );
}

export function Breakdowns({ view, result }: Props) {
  const { dimensions, categories, measure } = result;
  const about = view.setup.options.sequential
    ? "Not tested: a sequential stop would bias the tests."
    : `Intervals and p-values are corrected for ${count(dimensions.length + categories.length, "test")}.`;
  const table = (heading: string, change: string, rows: Api<"Breakdown">[]) =>
    rows.length > 0 && (
      <Panel title={`By ${heading.toLowerCase()}`} about={about}>
        <Figures
          heading={heading}
          rows={rows}
          columns={[
            ["Rows", (part) => whole(part.rows)],
            [view.baseline.name, (part) => ifKnown(part.baseline, percent)],
            [view.challenger.name, (part) => ifKnown(part.challenger, percent)],
            [change, (part) => points(part.difference)],
            ["Interval", (part) => ifKnown(part.interval, span)],
            ["p-value", (part) => ifKnown(part.p_value, pValue)],
            ["Verdict", (part) => part.verdict && <VerdictChip verdict={part.verdict} />],
          ]}
        />
      </Panel>
    );
  const tables = Number(dimensions.length > 0) + Number(categories.length > 0);
  if (!tables) return null;
  return (
    // Tested breakdowns have too many columns for half the page.
    <SimpleGrid cols={{ base: 1, md: view.setup.options.sequential ? tables : 1 }}>
      {table("Dimension", "Points", dimensions)}
      {table("Category", measure === "net_wins" ? "Net wins" : "Points", categories)}
    </SimpleGrid>
  );
}
