import { Fragment } from "react";
import { promptColumns, useDataset } from "../../datasets/queries";
import { Fold } from "../../shared/Fold";
import { count } from "../../shared/format";
import { TemplateEditor } from "../../shared/TemplateEditor";
import type { DraftTurn } from "../draft";
import { answeredIn, type Turn } from "../keys";
import type { Problems } from "../usePromptDraft";
import { FieldProblem } from "./Card";
import { NearestCard } from "./NearestCard";
import { type Purpose, TurnCard } from "./TurnCard";

const SYSTEM = { label: "System prompt", hint: "Instructions for the model" };
const USER = { label: "User message", hint: "Type {{ to insert a column" };

function purposeOf(turns: Turn[], place: number): Purpose {
  const { role, history, tool_calls } = turns[place] ?? {};
  const answered = answeredIn(turns);
  const label = `Message ${place + 1}`;
  if (place === 0 && (role === "system" || role === "developer")) return SYSTEM;
  if (place === answered) return { ...USER, caption: "For each row" };
  if (history !== undefined) return { label, caption: "The row's earlier messages", hint: "" };
  if (role === "assistant" && place === turns.length - 1 && !tool_calls) {
    return { label, caption: "Prefilled reply", hint: "The words that the reply starts with" };
  }
  if (role === "user") return { label, caption: "Example", hint: "An input" };
  if (role === "assistant") return { label, caption: "Example", hint: "The reply that you want" };
  return { label, hint: role === "tool" ? "What the tool returned" : SYSTEM.hint };
}

const isPlain = ({ turn }: DraftTurn, role: string) =>
  turn.role === role &&
  typeof turn.content === "string" &&
  !(turn.name || turn.example || turn.nearest);

interface Props {
  turns: DraftTurn[];
  problems: Problems;
  onChange: (turns: DraftTurn[]) => void;
}

/** Two plain fields while a system and a user message say it all, and a card for each otherwise. */
export function Turns({ turns, problems, onChange }: Props) {
  const dataset = useDataset();
  const replace = (place: number, id: string, turn: Turn) =>
    onChange(turns.with(place, { id, turn }));
  if (turns.length === 2 && turns.every((one, place) => isPlain(one, place ? "user" : "system"))) {
    return turns.map(({ id, turn }, place) => (
      <div key={id}>
        <TemplateEditor
          {...(place
            ? { ...USER, shortcuts: dataset.roles.inputs, lines: 1 }
            : { ...SYSTEM, lines: 4 })}
          names={promptColumns(dataset)}
          value={String(turn.content)}
          onChange={(content) => replace(place, id, { ...turn, content })}
        />
        <FieldProblem problem={problems[id]} />
      </div>
    ));
  }
  const plain = turns.map(({ turn }) => turn);
  const mover = (from: number, to: number) =>
    turns[to] &&
    (() => onChange(turns.toSpliced(from, 1).toSpliced(to, 0, turns[from] as DraftTurn)));
  const cards = turns.map(({ id, turn }, place) => (
    <Fragment key={id}>
      {turn.nearest && (
        <NearestCard
          nearest={turn.nearest}
          onChange={(nearest) => replace(place, id, { ...turn, nearest })}
        />
      )}
      <TurnCard
        id={id}
        turn={turn}
        purpose={purposeOf(plain, place)}
        problem={problems[id]}
        lastCall={plain
          .slice(0, place)
          .flatMap((one) => one.tool_calls ?? [])
          .map((call) => String(call.id))
          .at(-1)}
        onChange={(next) => replace(place, id, next)}
        onUp={mover(place, place - 1)}
        onDown={mover(place, place + 1)}
        onRemove={turns.length > 1 ? () => onChange(turns.toSpliced(place, 1)) : undefined}
      />
    </Fragment>
  ));
  // A search's worked examples would push the message that carries the row out of sight.
  const start = plain.findIndex(({ example }) => example);
  const end = plain.findLastIndex(({ example }) => example) + 1;
  if (start < 0) return <div className="cards">{cards}</div>;
  const problem = turns
    .slice(start, end)
    .map(({ id }) => problems[id])
    .find(Boolean);
  const examples = plain.filter(({ example, role }) => example && role === "user").length;
  return (
    <div className="cards">
      {cards.slice(0, start)}
      <Fold label={count(examples, "worked example")}>{cards.slice(start, end)}</Fold>
      <FieldProblem problem={problem} />
      {cards.slice(end)}
    </div>
  );
}
