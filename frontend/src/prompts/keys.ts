import type { Api } from "../api/client";
import { indented, isObject } from "../shared/json";
import { partsOf, sourceOf } from "../shared/messages";

export type Turn = Api<"Turn">;
export type Nearest = NonNullable<Turn["nearest"]>;
export type PromptKeys = Pick<
  Api<"PromptView">,
  "messages" | "tools" | "tool_choice" | "response_format"
>;

/** The prompt alone, of a version or a proposal. */
export const keysOf = ({ messages, tools, tool_choice, response_format }: PromptKeys) => ({
  messages,
  tools,
  tool_choice,
  response_format,
});

/** The place of the user message that carries the row, or -1 if a history does that instead. */
export function answeredIn(turns: Turn[]) {
  const place = turns.findLastIndex(({ role, example }) => role === "user" && !example);
  const historyFollows = turns.slice(place + 1).some((turn) => "history" in turn);
  return historyFollows && !JSON.stringify(turns[place] ?? "").includes("{{") ? -1 : place;
}

export const nearestIn = (turns: Turn[]) => turns.find(({ nearest }) => nearest)?.nearest;

export const solvedText = ({ examples }: Nearest) =>
  examples.map(({ user, assistant }) => `${user}\n→ ${assistant}`).join("\n\n");

function turnText(turn: Turn) {
  const parts = partsOf(turn).map((part) =>
    part.type === "text" ? part.text : `(${part.type}: ${sourceOf(part).slice(0, 200)})`,
  );
  const calls = (turn.tool_calls ?? []).map(({ function: call }) =>
    isObject(call) ? `${call.name}(${call.arguments})` : "",
  );
  return turn.history ?? [...parts, ...calls].join("\n");
}

/** The whole prompt as named texts, for a diff. An added message leaves the others' names alone. */
export function sectionsOf({ messages, tools, tool_choice, response_format }: PromptKeys) {
  const sections: Record<string, string> = { system: "" };
  const counts: Record<string, number> = { system: 1 };
  const answered = answeredIn(messages);
  for (const [place, turn] of messages.entries()) {
    let name = turn.role ? `${turn.example ? "example " : ""}${turn.role}` : "history column";
    if (place !== answered && !(place === 0 && name === "system")) {
      counts[name] = (counts[name] ?? 0) + 1;
      name += ` ${counts[name]}`;
    }
    sections[name] = turnText(turn);
  }
  const nearest = nearestIn(messages);
  if (nearest) {
    const rule = `Each input gets the ${nearest.count} of these that are most like it:`;
    sections["nearest examples"] = `${rule}\n\n${solvedText(nearest)}`;
  }
  for (const { function: tool } of tools ?? []) {
    if (isObject(tool)) sections[`tool: ${tool.name}`] = indented(tool);
  }
  if (tool_choice) sections["tool choice"] = JSON.stringify(tool_choice);
  if (response_format) sections["reply format"] = indented(response_format);
  return sections;
}
