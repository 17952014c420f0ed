import { Anchor, Button, Drawer, Group, Stack } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useState } from "react";
import { Link } from "react-router";
import { api, ask } from "../api/client";
import { useDatasets } from "../datasets/queries";
import { CellBlock, Messages } from "../shared/Chat";
import { Confirm } from "../shared/Confirm";
import { count, duration, when, whole } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { StructuredBlock } from "../shared/Structured";
import { Said } from "./CallTable";
import { type Call, type Released, releaseName } from "./queries";

interface Props {
  call: Call;
  versions: Released[];
  onAdd: () => void;
  onClose: () => void;
}

export function CallPanel({ call, versions, onAdd, onClose }: Props) {
  const [deleting, setDeleting] = useState<"trace" | "user">();
  const datasets = useDatasets().data?.filter(({ id }) => call.dataset_ids.includes(id));
  const version = versions.find((each) => each.version_id === call.version_id);
  const { trace_id, user } = call;
  const facts = [
    when(call.started_at),
    call.service,
    version && releaseName(version),
    call.model,
    duration(call.latency),
    call.input_tokens != null &&
      `${count(call.input_tokens, "token")} in, ${whole(call.output_tokens)} out`,
  ];

  async function remove() {
    const { calls, rows, prompts_left } = await ask(
      deleting === "user" && user
        ? api.DELETE("/api/traces", { params: { query: { user } } })
        : api.DELETE("/api/traces/{trace_id}", { params: { path: { trace_id } } }),
    );
    const left = prompts_left.length > 0;
    const made = rows ? ` and ${count(rows, "row")} of datasets` : "";
    notifications.show({
      message: `Deleted ${count(calls, "call")}${made}.${left ? ` These prompts still hold one as an example: ${prompts_left.join("; ")}.` : ""}`,
      autoClose: left ? false : undefined,
    });
    onClose();
  }

  return (
    <Drawer opened onClose={onClose} position="right" size="xl" title="A call in production">
      <Stack gap="sm">
        <div className="caption prose">
          <div>{facts.filter(Boolean).join(" · ")}</div>
          Trace {trace_id}
          {user && ` · user ${user}`}
        </div>
        <Group gap="xs">
          <Button onClick={onAdd}>Add to a dataset</Button>
          <Button variant="default" onClick={() => setDeleting("trace")}>
            Delete the trace
          </Button>
          {user && (
            <Button variant="default" onClick={() => setDeleting("user")}>
              Delete all of this user
            </Button>
          )}
          {datasets?.map(({ id, name }) => (
            <Anchor key={id} component={Link} to={`/datasets/${id}`} size="xs">
              In {name}
            </Anchor>
          ))}
        </Group>
        {(call.thumb || call.note) && (
          <div className="prose">
            <Said call={call} />
          </div>
        )}
        <ErrorNotice error={call.error} />
        <StructuredBlock label="Output" text={call.output ?? ""} />
        {Object.entries(call.variables ?? {}).map(([name, text]) => (
          <CellBlock key={name} label={`Variable ${name}`} text={text} />
        ))}
        <Messages messages={call.messages} />
        {call.tools.length > 0 && (
          <StructuredBlock label="Tools" text={JSON.stringify({ tools: call.tools })} />
        )}
      </Stack>
      {deleting && (
        <Confirm
          title={deleting === "user" ? "Delete this user's calls?" : "Delete the trace?"}
          text={`Every call ${deleting === "user" ? `made for “${user}”` : "of this trace"} goes for good, with its feedback. So do the rows that were made from them, with their outputs and labels.`}
          verb="Delete"
          action={remove}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Drawer>
  );
}
