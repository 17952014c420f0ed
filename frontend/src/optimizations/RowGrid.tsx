import { Group, Stack } from "@mantine/core";
import { type MouseEvent, useState } from "react";
import { count, percent } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { useGo } from "../shared/useGo";
import { rowName, tableAddress } from "./candidates";
import { CandidateLink, type RunProps, useLeaders } from "./Leaderboard";
import { useGrid } from "./queries";

const CELL = 12;

interface StripProps {
  scores: (number | null)[];
  onPoint?: (column: number) => void;
  onPick?: (column: number) => void;
}

/** Three paths, however many rows there are. A square fills with its score, and 0 is a cross. */
function Strip({ scores, onPoint, onPick }: StripProps) {
  const path = (draw: (score: number | null, x: number) => string | false) =>
    scores.map((score, column) => draw(score, column * CELL) || "").join("");
  const columnAt = ({ clientX, currentTarget }: MouseEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * scores.length);
  };
  const run = scores.filter((score) => score !== null);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard reaches these rows from the candidate's panel
    <svg
      role="img"
      aria-label={`${count(run.length, "row")} run, ${run.filter((score) => score === 1).length} with a full score`}
      viewBox={`0 0 ${scores.length * CELL} ${CELL}`}
      style={{ width: scores.length * 14, minWidth: 0, cursor: onPick && "pointer" }}
      onMouseMove={(event) => onPoint?.(columnAt(event))}
      onClick={(event) => onPick?.(columnAt(event))}
    >
      <path fill="var(--quiet)" d={path((_, x) => `M${x + 1} 1h10v10h-10z`)} />
      <path
        fill="var(--accent)"
        d={path((score, x) => score !== null && `M${x + 1} 11h10v${-10 * score}h-10z`)}
      />
      <path
        stroke="var(--bad)"
        strokeWidth={1.5}
        d={path((score, x) => score === 0 && `M${x + 3} 3l6 6m0-6l-6 6`)}
      />
    </svg>
  );
}

const LEGEND = { "Full score": 1, "Part score": 0.5, Zero: 0, "Not run, or no score": null };

export function RowGrid({ run, onOpen }: RunProps) {
  const go = useGo();
  const { leaders, more } = useLeaders(run);
  const [pointed, setPointed] = useState("");
  return (
    <Loaded query={useGrid(run)}>
      {({ positions, scores }) => (
        <Stack gap="xs">
          <Group className="caption">
            <span>
              {count(positions.length, "search row")}, the best prompt's first. Click a square to
              open its row.
            </span>
            {Object.entries(LEGEND).map(([label, score]) => (
              <span key={label} className="legend">
                <Strip scores={[score]} />
                {label}
              </span>
            ))}
            <b>{pointed}</b>
          </Group>
          <div>
            {leaders.map((candidate) => {
              const own = scores[candidate.id] ?? [];
              return (
                <Group key={candidate.id} gap="xs" wrap="nowrap" fz="xs">
                  <Group w={150} flex="none" justify="space-between" gap={4}>
                    <CandidateLink id={candidate.id} onOpen={onOpen} />
                    {percent(candidate.score)}
                  </Group>
                  <Strip
                    scores={own}
                    onPoint={(column) =>
                      setPointed(
                        `${rowName(positions[column] ?? 0)}: ${own[column]?.toFixed(2) ?? "no score"}`,
                      )
                    }
                    onPick={(column) =>
                      (positions[column] ?? 0) > 0 &&
                      go(
                        tableAddress(run, candidate, {
                          side: "search",
                          row: String(positions[column]),
                          open: "1",
                        }),
                      )
                    }
                  />
                </Group>
              );
            })}
          </div>
          {more}
        </Stack>
      )}
    </Loaded>
  );
}
