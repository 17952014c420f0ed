import type { CSSProperties } from "react";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { count, percent, whole } from "../shared/format";
import { MISSES, type Miss } from "./narrowing";
import type { RowsLink } from "./queries";

const WIDEST = 30; // labels; with more, only their rates are shown
const UPRIGHT = 9; // letters of a label that fit above its column

interface CellProps {
  outputs: number;
  of: number;
  right?: boolean;
  to: string;
  about: string;
}

function Cell({ outputs, of, right, to, about }: CellProps) {
  if (!outputs) return <td className="cell" />;
  const words = `${count(outputs, "output")}: ${about}`;
  const style = { "--share": `${Math.round(6 + 28 * Math.sqrt(outputs / of))}%` } as CSSProperties;
  return (
    <td className="cell" data-tone={right ? "good" : "bad"} style={style}>
      <Link className="matrix-link" to={to} title={words} aria-label={words}>
        {whole(outputs)}
      </Link>
    </td>
  );
}

export function Matrix({ confusion, link }: { confusion: Api<"Confusion">; link: RowsLink }) {
  const { labels, matrix } = confusion;
  const columns = labels.length > WIDEST ? [] : labels;
  const misses = (Object.keys(MISSES) as Miss[]).filter((miss) => labels.some((one) => one[miss]));
  const slanted = columns.length > 12 || columns.some(({ label }) => label.length > UPRIGHT);
  const heading = (text: string, title = text) => (
    <th key={title} scope="col" title={title} data-slanted={slanted || undefined}>
      <span>{text}</span>
    </th>
  );
  return (
    <div className="matrix scrolls-sideways">
      <table aria-label="Confusion matrix">
        <thead>
          <tr>
            <th scope="col" className="corner">
              {columns.length ? "Expected ↓ · Answered →" : "Expected"}
            </th>
            {columns.map(({ label }) => heading(label))}
            {misses.map((miss) => heading(MISSES[miss].title, `It ${MISSES[miss].about}`))}
            {["Outputs", "Recall", "Precision"].map((title) => (
              <th key={title} scope="col" className="rate">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((one, line) => (
            <tr key={one.label}>
              <th scope="row" title={one.label}>
                {one.label}
              </th>
              {columns.map(({ label }, column) => (
                <Cell
                  key={label}
                  outputs={matrix[line]?.[column] ?? 0}
                  of={one.expected}
                  right={line === column}
                  to={link({ expected: one.label, answered: label })}
                  about={`expected ${one.label}, answered ${label}`}
                />
              ))}
              {misses.map((miss) => (
                <Cell
                  key={miss}
                  outputs={one[miss]}
                  of={one.expected}
                  to={link({ expected: one.label, miss })}
                  about={`expected ${one.label}, ${MISSES[miss].title.toLowerCase()}`}
                />
              ))}
              <td className="rate">
                <Link className="matrix-link" to={link({ expected: one.label })}>
                  {whole(one.expected)}
                </Link>
              </td>
              <td
                className="rate"
                title={`Found in ${one.right} of ${count(one.expected, "output")}`}
              >
                {percent(one.recall)}
              </td>
              <td
                className="rate"
                title={`Right in ${one.right} of ${count(one.answered, "output")}`}
              >
                <Link className="matrix-link" to={link({ answered: one.label })}>
                  {percent(one.precision)}
                </Link>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
