import { diffLines, diffWordsWithSpace } from "diff";
import { useMemo } from "react";
import { inWords } from "./format";
import { TextBlock } from "./TextBlock";

const LIMIT = { maxEditLength: 400 };

/** Word by word. Texts that differ too much for that to be quick or readable go line by line. */
export function WordDiff({ before, after }: { before: string; after: string }) {
  const parts = useMemo(
    () => diffWordsWithSpace(before, after, LIMIT) ?? diffLines(before, after),
    [before, after],
  );
  return parts.map((part, place) => {
    const Tag = part.added ? "ins" : part.removed ? "del" : "span";
    // biome-ignore lint/suspicious/noArrayIndexKey: a part is known only by its place
    return <Tag key={place}>{part.value}</Tag>;
  });
}

type Texts = Record<string, string>;

/** Named texts, such as a prompt's templates, with their changes marked. */
export function DiffView({ before, after }: { before?: Texts | null; after: Texts }) {
  return Object.entries(after).map(([name, text]) => {
    const old = before ? (before[name] ?? "") : text;
    const isFile = /[./]/.test(name);
    const label = (isFile ? name : inWords(name)) + (before && old === text ? " (unchanged)" : "");
    return (
      (text || old) && (
        <TextBlock key={name} label={label} mono>
          <WordDiff before={old} after={text} />
        </TextBlock>
      )
    );
  });
}
