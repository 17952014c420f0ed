import { TableHead } from "../shared/TableHead";
import "./home.css";
import { Anchor, Button, Table, Text } from "@mantine/core";
import { Link } from "react-router";
import { useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { when, whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page, Panel } from "../shared/Page";
import { useGo } from "../shared/useGo";
import { DatasetMenu } from "./DatasetMenu";
import { FileDrop } from "./FileDrop";
import { type Dataset, useDatasets } from "./queries";

const STEPS = {
  "Run your prompt": "Bring a file of examples, and see the output for every row.",
  "Say what is good": "Pick an evaluator, or give thumbs and have a judge drafted from them.",
  Optimize: "Get a better prompt, tested on rows that the search never saw.",
};

function Steps() {
  return (
    <ol className="three-steps">
      {Object.entries(STEPS).map(([title, text], index) => (
        <li key={title}>
          <span className="step" aria-hidden>
            {index + 1}
          </span>
          <div>
            <Text fw={600} lh="24px">
              {title}
            </Text>
            <Text c="dimmed" size="xs">
              {text}
            </Text>
          </div>
        </li>
      ))}
    </ol>
  );
}

function DatasetTable({ datasets }: { datasets: Dataset[] }) {
  return (
    <div className="panel">
      <Table highlightOnHover className="stacked">
        <TableHead names={["Name", "Rows", "Versions", "Imported"]} actions />
        <Table.Tbody>
          {datasets.map((dataset) => (
            <Table.Tr key={dataset.id}>
              <Table.Td className="prose">
                <Anchor component={Link} to={`/datasets/${dataset.id}`} fw={500}>
                  {dataset.name}
                </Anchor>
              </Table.Td>
              <Table.Td data-label="Rows">{whole(dataset.row_count)}</Table.Td>
              <Table.Td data-label="Versions">{dataset.version_count}</Table.Td>
              <Table.Td visibleFrom="sm">{when(dataset.created_at)}</Table.Td>
              <Table.Td ml="auto">
                <DatasetMenu dataset={dataset} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

export default function HomePage() {
  const go = useGo();
  const example = useChange(() => ask(api.POST("/api/example")), {
    onDone: ({ id }) => go(`/datasets/${id}`),
  });
  return (
    <Loaded query={useDatasets()}>
      {(datasets) => (
        <Page
          title={datasets.length ? "Datasets" : "Make a prompt better, and prove it"}
          about={
            datasets.length
              ? "A dataset holds the examples that your prompt has to get right."
              : "It takes three steps, and starts with examples that your prompt has to get right."
          }
          width={920}
        >
          {datasets.length ? <DatasetTable datasets={datasets} /> : <Steps />}
          <FileDrop onFile={(file) => go("/import", { state: file })} />
          <Panel
            title="No data at hand?"
            actions={
              <>
                <Button variant="default" component={Link} to="/generate">
                  Generate test cases
                </Button>
                <Button
                  variant="default"
                  loading={example.isPending}
                  onClick={() => example.mutate()}
                >
                  Open the example
                </Button>
              </>
            }
            about="Have a model write test cases for your task. Or open the example, which routes a bike-share company's messages and needs no key."
          />
        </Page>
      )}
    </Loaded>
  );
}
