import { Anchor, Table } from "@mantine/core";
import { Link } from "react-router";
import { Chip } from "../shared/Chip";
import { percent, whole } from "../shared/format";
import { Panel } from "../shared/Page";
import { TableHead } from "../shared/TableHead";
import { type Released, releaseName } from "./queries";

function Range({ version: { down_share, interval } }: { version: Released }) {
  if (down_share == null) return <span className="caption">No thumbs yet</span>;
  const [low = 0, high = 1] = interval;
  return (
    <div className="share">
      <span>
        <b>{percent(down_share)}</b>{" "}
        <span className="caption">
          {percent(low)} to {percent(high)}
        </span>
      </span>
      <div aria-hidden>
        <i style={{ left: `${100 * low}%`, width: `${100 * (high - low)}%` }} />
        <b style={{ left: `${100 * down_share}%` }} />
      </div>
    </div>
  );
}

export function Shares({ versions }: { versions: Released[] }) {
  const used = versions.filter((version) => version.calls);
  if (!used.length) return null;
  return (
    <Panel
      title="Released versions"
      about="Thumbs down among the traces that got a thumb, with a 95% interval. Users choose when to rate, so this is no test of a version."
    >
      <Table fz="xs" className="stacked">
        <TableHead names={["Version", "Calls", "Thumbs down", "Share"]} />
        <Table.Tbody>
          {used.map((version) => (
            <Table.Tr key={version.version_id}>
              <Table.Td>
                <Anchor
                  component={Link}
                  to={`/datasets/${version.dataset_id}?edit=${version.version_id}&versions=${version.version_id}`}
                  inherit
                  fw={500}
                >
                  {releaseName(version)}
                </Anchor>{" "}
                {version.is_live && <Chip tone="good">Live</Chip>}
              </Table.Td>
              <Table.Td data-label="Calls">{whole(version.calls)}</Table.Td>
              <Table.Td data-label="Thumbs down">
                {whole(version.down)} of {whole(version.rated)}
              </Table.Td>
              <Table.Td w="45%" data-wide>
                <Range version={version} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
