import { Anchor } from "@mantine/core";
import { Link } from "react-router";
import { isLoopback } from "../access/session";
import type { Api } from "../api/client";
import { TextBlock } from "../shared/TextBlock";
import { nearestIn } from "./keys";

export function HowToFetch({ prompt }: { prompt: Api<"PromotedPrompt"> }) {
  const values = prompt.variables.map((name) => `${JSON.stringify(name)}: "..."`).join(", ");
  // On the server's own machine, Python needs no token.
  const server = `server="${location.origin}"${isLoopback() ? "" : ", token=TOKEN"}`;
  const use = prompt.program
    ? [
        `output = ${prompt.program === "lambda" ? "program" : prompt.program}(prompt.texts, {${values}})`,
      ]
    : [
        `request = prompt.request({${values}})`,
        "reply = openai.OpenAI().chat.completions.create(**request)",
      ];
  const python = [
    ...(prompt.program ? [] : ["import openai"]),
    "import promptgrove",
    "",
    `prompt = promptgrove.get_prompt("${prompt.name}", ${server})`,
    ...use,
  ].join("\n");
  const url = `${location.origin}/api/prompts/${encodeURIComponent(prompt.name)}`;
  // Its templates alone would lack the examples that are chosen for each input.
  const body = `{"values": {${values}}}`.replaceAll("'", "'\\''");
  const target = nearestIn(prompt.messages) ? `--json '${body}' ${url}/messages` : url;
  const curl = `curl -H "Authorization: Bearer $TOKEN" ${target}`;
  return (
    <>
      <TextBlock label="From Python" mono copy={python}>
        {python}
      </TextBlock>
      <TextBlock label="Over HTTP" mono copy={curl}>
        {curl}
      </TextBlock>
      <span className="caption">
        Make a token with the role Application under{" "}
        <Anchor component={Link} to="/tokens" inherit underline="always">
          People and tokens
        </Anchor>
        .
      </span>
    </>
  );
}
