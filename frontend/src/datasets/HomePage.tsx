import { Anchor, Button, SimpleGrid, Stack, Table, Text, VisuallyHidden } from "@mantine/core";
import { Link, useNavigate } from "react-router";
import { useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { when, whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page, Panel } from "../shared/Page";
import { DatasetMenu } from "./DatasetMenu";
import { FileDrop } from "./FileDrop";
import { type Dataset, useDatasets } from "./queries";

const STEPS = {
  "1. Run a prompt": "Write a prompt over your columns, and see its output for every row.",
  "2. Score the outputs":
    "Check them with functions and LLM judges, and add your own thumbs and notes.",
  "3. Optimize and prove it":
    "Let the optimizer rewrite the prompt, then test the result on rows that it never saw.",
};

function DatasetTable({ datasets }: { datasets: Dataset[] }) {
  return (
    <div className="panel">
      <Table highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            {["Name", "Rows", "Versions", "Imported"].map((name) => (
              <Table.Th key={name}>{name}</Table.Th>
            ))}
            <Table.Th w={48}>
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {datasets.map((dataset) => (
            <Table.Tr key={dataset.id}>
              <Table.Td className="prose">
                <Anchor component={Link} to={`/datasets/${dataset.id}`} fw={500}>
                  {dataset.name}
                </Anchor>
              </Table.Td>
              <Table.Td>{whole(dataset.row_count)}</Table.Td>
              <Table.Td>{dataset.version_count}</Table.Td>
              <Table.Td>{when(dataset.created_at)}</Table.Td>
              <Table.Td>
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
  const navigate = useNavigate();
  const example = useChange(() => ask(api.POST("/api/example")), {
    onDone: ({ id }) => navigate(`/datasets/${id}`),
  });
  return (
    <Loaded query={useDatasets()}>
      {(datasets) => (
        <Page
          title={datasets.length ? "Datasets" : "Make a prompt better, and prove it"}
          about="A dataset holds the examples that your prompt has to get right."
        >
          {datasets.length > 0 && <DatasetTable datasets={datasets} />}
          <FileDrop onFile={(file) => navigate("/import", { state: file })} />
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
            about="Have a model write test cases for your task, or open the example. It routes a bike-share company's customer messages, comes with a prompt and an evaluator, and needs no key."
          />
          {!datasets.length && (
            <SimpleGrid cols={3} spacing="xl" p="md">
              {Object.entries(STEPS).map(([title, text]) => (
                <Stack key={title} gap={2}>
                  <Text fw={600}>{title}</Text>
                  <Text c="dimmed">{text}</Text>
                </Stack>
              ))}
            </SimpleGrid>
          )}
        </Page>
      )}
    </Loaded>
  );
}
