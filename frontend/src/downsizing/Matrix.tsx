import { Anchor, Group, SimpleGrid, Table, Text } from "@mantine/core";
import { Link } from "react-router";
import { useDataset } from "../datasets/queries";
import type { Version } from "../prompts/queries";
import { describeSampling } from "../providers/ModelSettings";
import { Chip } from "../shared/Chip";
import { count, duration, percent, perThousand } from "../shared/format";
import { Notice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { CostChart } from "./CostChart";
import type { Cell } from "./queries";
import { TryModels } from "./TryModels";

const modelKey = ({ model }: Cell) => JSON.stringify(model);

const grouped = <Key,>(cells: Cell[], keyOf: (cell: Cell) => Key) =>
  [...new Set(cells.map(keyOf))].map(
    (key) => [key, cells.filter((cell) => keyOf(cell) === key)] as const,
  );

function Figures({ cell }: { cell: Cell }) {
  const { id } = useDataset();
  return (
    <>
      <Group gap={6} align="baseline" style={{ rowGap: 0 }}>
        <Anchor
          component={Link}
          to={`/datasets/${id}?versions=${cell.version_id}`}
          inherit
          fw={500}
        >
          {cell.version}
        </Anchor>
        <Text fw={600}>{cell.score == null ? "No score" : percent(cell.score)}</Text>
        {cell.interval && (
          <span className="caption">{cell.interval.map(percent).join(" to ")}</span>
        )}
        {cell.is_partial && cell.rows > 0 && (
          <Chip tone="warn">{count(cell.rows, "row")} only</Chip>
        )}
        {cell.may_be_fitted && (
          <Chip title="It was saved after a search had read some of these rows.">May run high</Chip>
        )}
      </Group>
      {cell.latency != null && (
        <span className="caption">
          {cell.cost == null ? "No price" : `${perThousand(cell.cost)} for 1,000`} ·{" "}
          {duration(cell.latency)}
        </span>
      )}
    </>
  );
}

export function Matrix({ cells, versions }: { cells: Cell[]; versions: Version[] }) {
  const byModel = grouped(cells, modelKey);
  const prompts = grouped(cells, ({ prompt }) => prompt);
  const unpriced = cells.filter(({ cost, latency }) => cost == null && latency != null);
  return (
    <Panel
      title="Prompts by models"
      about="Each version's score with its 95% interval, and the cost and time of its calls."
      actions={<TryModels versions={versions} />}
    >
      <SimpleGrid cols={{ base: 1, md: prompts.length > 2 ? 1 : 2 }} spacing="xl">
        <div className="scrolls-sideways">
          <Table
            fz="xs"
            className="stacked"
            miw={{ sm: 140 + 190 * prompts.length }}
            verticalSpacing={6}
          >
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Model</Table.Th>
                {prompts.map(([prompt, [first]]) => (
                  <Table.Th key={prompt}>Prompt of {first?.version}</Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {byModel.map(([key, own]) => (
                <Table.Tr key={key}>
                  <Table.Th scope="row" miw={120} className="prose">
                    {own[0]?.model.name}
                    <Text className="caption" size="xs" fw={400}>
                      {own[0] && describeSampling(own[0].model)}
                    </Text>
                  </Table.Th>
                  {prompts.map(([prompt]) => {
                    const cell = own.find((one) => one.prompt === prompt);
                    return cell ? (
                      <Table.Td key={prompt} data-wide>
                        <Figures cell={cell} />
                      </Table.Td>
                    ) : (
                      <Table.Td key={prompt} visibleFrom="sm">
                        –
                      </Table.Td>
                    );
                  })}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </div>
        <CostChart cells={cells} />
      </SimpleGrid>
      {unpriced.length > 0 && (
        <Notice>
          No price is known for {[...new Set(unpriced.map(({ model }) => model.name))].join(", ")}.
          Give one under “Prices and limits” in the model's settings, in the workbench or in Try
          models, and it joins the chart.
        </Notice>
      )}
    </Panel>
  );
}
