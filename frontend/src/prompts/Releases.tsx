import { Anchor, Button, Table } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { Link } from "react-router";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { Chip } from "../shared/Chip";
import { when } from "../shared/format";
import { TableHead } from "../shared/TableHead";
import { VerdictChip } from "../shared/VerdictChip";

const ACTIONS = { promote: "Promoted", rollback: "Rolled back to", withdraw: "Withdrew" };

type Prompt = Api<"PromotedPrompt">;

const useReleases = (name: string) =>
  useQuery({
    queryKey: ["releases", name],
    queryFn: () => ask(api.GET("/api/prompts/{name}/history", { params: { path: { name } } })),
  }).data;

export function RollBackButton({ prompt: { name, version_id } }: { prompt: Prompt }) {
  const target = useReleases(name)?.find((entry) => entry.is_rollback_target);
  const rollBack = useChange(
    () =>
      ask(
        api.POST("/api/prompts/{name}/rollback", {
          params: { path: { name } },
          body: { from_version_id: version_id },
        }),
      ),
    { onDone: (now) => notifications.show({ message: `“${name}” serves v${now.version} again.` }) },
  );
  if (!target) return null;
  return (
    <Button
      variant="default"
      leftSection={<Undo2 />}
      loading={rollBack.isPending}
      onClick={() => rollBack.mutate()}
    >
      Roll back to v{target.version}
    </Button>
  );
}

function Evidence({ entry: { verdict, dataset_id, action } }: { entry: Api<"ReleaseView"> }) {
  if (!verdict) return action !== "withdraw" && <span className="caption">No verdict</span>;

  const source = verdict.optimization_id
    ? `optimize/${verdict.optimization_id}`
    : `compare/${verdict.comparison_id}`;
  return (
    <>
      <VerdictChip verdict={verdict.verdict} /> <span className="caption">{verdict.sentence}</span>{" "}
      {dataset_id && (
        <Anchor component={Link} to={`/datasets/${dataset_id}/${source}`} inherit>
          Open the result
        </Anchor>
      )}
    </>
  );
}

export function Releases({ name }: { name: string }) {
  return (
    <Table fz="xs" className="stacked" aria-label={`Releases of ${name}`}>
      <TableHead names={["Release", "By", "When", "On the verdict"]} />
      <Table.Tbody>
        {useReleases(name)?.map((entry, place) => (
          <Table.Tr key={entry.id}>
            <Table.Td w="22%">
              {ACTIONS[entry.action]} {entry.version ? `v${entry.version}` : "a deleted version"}{" "}
              {place === 0 && <Chip tone="good">Live</Chip>}
            </Table.Td>
            <Table.Td data-label="by">{entry.author ?? "–"}</Table.Td>
            <Table.Td w="20%">{when(entry.created_at)}</Table.Td>
            <Table.Td data-wide>
              <Evidence entry={entry} />
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
