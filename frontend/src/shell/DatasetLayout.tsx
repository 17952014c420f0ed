import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Outlet, useParams } from "react-router";
import { datasetKey } from "../api/cache";
import { api, ask, inDataset } from "../api/client";
import { DatasetMenu } from "../datasets/DatasetMenu";
import { versionsQuery } from "../prompts/queries";
import { count, whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { DatasetNav } from "./DatasetNav";

export function DatasetLayout() {
  const id = Number(useParams().datasetId);
  const query = useQuery({
    queryKey: datasetKey(id),
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}", { params: inDataset(id) })),
  });
  // Forms take their defaults from these, and a default must not change under a person's hands.
  const versions = useQuery(versionsQuery(id));
  return (
    <Loaded query={query}>
      {(dataset) => (
        <>
          <div className="bar">
            <div className="dataset-name">
              <Text fw={600} truncate title={dataset.name}>
                {dataset.name}
              </Text>
              <DatasetMenu dataset={dataset} />
            </div>
            <DatasetNav dataset={dataset} />
            <Text
              size="xs"
              c="dimmed"
              ml="auto"
              flex="none"
              visibleFrom="lg"
              title="The optimizer never sees the test rows, so they can show whether a gain is real."
            >
              {count(dataset.row_count, "row")}, {whole(dataset.test_count)} kept for testing
            </Text>
          </div>
          <Loaded query={versions}>{() => <Outlet key={id} context={dataset} />}</Loaded>
        </>
      )}
    </Loaded>
  );
}
