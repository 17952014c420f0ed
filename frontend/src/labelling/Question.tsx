import type { Api } from "../api/client";
import { useDataset } from "../datasets/queries";
import { Chat, turnsIn } from "../shared/Chat";
import { inWords } from "../shared/format";
import { TextBlock } from "../shared/TextBlock";

/** What the model was asked, and the expected answer if there is one. */
export function Question({ inputs, expected }: Pick<Api<"QueueItem">, "inputs" | "expected">) {
  const { roles } = useDataset();
  return (
    <>
      {Object.entries(inputs).map(([column, text]) => {
        const turns = column === roles.conversation && turnsIn(text);
        return turns ? (
          <Chat key={column} label={inWords(column)} messages={turns} />
        ) : (
          <TextBlock key={column} label={inWords(column)}>
            {text}
          </TextBlock>
        );
      })}
      {expected && <TextBlock label="Expected answer">{expected}</TextBlock>}
    </>
  );
}
