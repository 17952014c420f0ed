import type { Api } from "../api/client";
import { whole } from "../shared/format";
import type { Cell } from "./queries";

export const CELLS: Record<Cell, { name: string; agreed: boolean }> = {
  both_pass: { name: "rightly passed", agreed: true },
  false_alarms: { name: "falsely flagged", agreed: false },
  missed: { name: "missed", agreed: false },
  caught: { name: "caught", agreed: true },
};

const ROWS: Record<string, Cell[]> = {
  "People: good": ["both_pass", "false_alarms"],
  "People: bad": ["missed", "caught"],
};

interface Props {
  counts: Api<"Counts">;
  chosen?: Cell;
  onChoose: (cell: Cell | undefined) => void;
}

export function TwoByTwo({ counts, chosen, onChoose }: Props) {
  return (
    <table className="two-by-two" aria-label="The evaluator's verdicts against people's">
      <thead>
        <tr className="caption">
          <td />
          <th scope="col">It passes</th>
          <th scope="col">It fails</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(ROWS).map(([people, cells]) => (
          <tr key={people}>
            <th scope="row" className="caption">
              {people}
            </th>
            {cells.map((cell) => (
              <td key={cell}>
                <button
                  type="button"
                  className="chip"
                  data-tone={counts[cell] ? (CELLS[cell].agreed ? "good" : "bad") : "plain"}
                  aria-pressed={cell === chosen}
                  onClick={() => onChoose(cell === chosen ? undefined : cell)}
                >
                  <b>{whole(counts[cell] ?? 0)}</b> {CELLS[cell].name}
                </button>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
