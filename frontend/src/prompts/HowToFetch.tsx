import type { Api } from "../api/client";
import { TextBlock } from "../shared/TextBlock";

export function HowToFetch({ prompt }: { prompt: Api<"PromotedPrompt"> }) {
  const values = prompt.variables.map((name) => `${JSON.stringify(name)}: "..."`).join(", ");
  const python = [
    "import promptgrove",
    "",
    `prompt = promptgrove.get_prompt("${prompt.name}", server="${location.origin}")`,
    `messages = prompt.messages({${values}})`,
  ].join("\n");
  const curl = `curl ${location.origin}/api/prompts/${encodeURIComponent(prompt.name)}`;
  return (
    <>
      <TextBlock label="From Python" mono copy={python}>
        {python}
      </TextBlock>
      <TextBlock label="Over HTTP" mono copy={curl}>
        {curl}
      </TextBlock>
    </>
  );
}
