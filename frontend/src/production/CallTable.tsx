import { Anchor, Checkbox, Table } from "@mantine/core";
import { MessageSquare, ThumbsDown, ThumbsUp } from "lucide-react";
import { Chip } from "../shared/Chip";
import { when } from "../shared/format";
import { textOf } from "../shared/messages";
import { InlineText } from "../shared/Structured";
import { type Call, type Released, releaseName } from "./queries";

const SHOWN_CHARACTERS = 400;
const COLUMNS = { Input: "", Output: "", Feedback: "20%", Prompt: "14%", Time: 165 };

function inputOf({ variables, messages }: Call) {
  const last = messages.findLast((message) => message.role === "user") ?? messages.at(-1);
  const values = Object.values(variables ?? {});
  return (values.length === 1 ? values[0] : last && textOf(last))?.slice(0, SHOWN_CHARACTERS);
}

export function Said({ call: { thumb, note } }: { call: Call }) {
  return (
    <>
      {thumb === "up" && (
        <Chip tone="good" icon={<ThumbsUp />}>
          Good
        </Chip>
      )}
      {thumb === "down" && (
        <Chip tone="bad" icon={<ThumbsDown />}>
          Bad
        </Chip>
      )}
      {!thumb && note && <Chip icon={<MessageSquare />}>Note</Chip>} {note}
    </>
  );
}

interface Props {
  calls: Call[];
  versions: Released[];
  chosen: Call[];
  onChoose: (calls: Call[]) => void;
  onOpen: (call: Call) => void;
}

export function CallTable({ calls, versions, chosen, onChoose, onOpen }: Props) {
  const isChosen = (call: Call) => chosen.some(({ id }) => id === call.id);
  const choose = (some: Call[], on: boolean) =>
    onChoose([
      ...chosen.filter(({ id }) => !some.some((call) => call.id === id)),
      ...(on ? some : []),
    ]);
  return (
    <Table className="calls stacked" fz="xs" layout="fixed" highlightOnHover aria-label="Calls">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={36}>
            <Checkbox
              size="xs"
              aria-label="Choose the calls on this page"
              checked={calls.every(isChosen)}
              indeterminate={calls.some(isChosen) && !calls.every(isChosen)}
              onChange={(event) => choose(calls, event.currentTarget.checked)}
            />
          </Table.Th>
          {Object.entries(COLUMNS).map(([title, width]) => (
            <Table.Th key={title} w={width || undefined}>
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {calls.map((call) => {
          const version = versions.find((each) => each.version_id === call.version_id);
          return (
            <Table.Tr key={call.id} onClick={() => onOpen(call)}>
              <Table.Td onClick={(event) => event.stopPropagation()}>
                <Checkbox
                  size="xs"
                  aria-label={`Choose call ${call.id}`}
                  checked={isChosen(call)}
                  onChange={(event) => choose([call], event.currentTarget.checked)}
                />
              </Table.Td>
              <Table.Td>
                <div className="call-text">
                  {inputOf(call) || <span className="caption">No text was sent</span>}
                </div>
              </Table.Td>
              <Table.Td data-wide>
                <div className="call-text">
                  {call.error && <Chip tone="bad">Failed</Chip>}{" "}
                  <InlineText text={call.output || call.error || ""} />
                </div>
              </Table.Td>
              <Table.Td data-wide>
                <div className="call-text">
                  <Said call={call} />
                </div>
              </Table.Td>
              <Table.Td className="prose">
                {version && <div>{releaseName(version)}</div>}
                <div className="caption">{call.model}</div>
              </Table.Td>
              <Table.Td>
                <Anchor component="button" inherit ta="left" title="Open the call">
                  {when(call.started_at)}
                </Anchor>
                {call.dataset_ids.length > 0 && <div className="caption">In a dataset</div>}
              </Table.Td>
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}
