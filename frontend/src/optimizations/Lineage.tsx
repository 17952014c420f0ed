import { Checkbox, Group } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { useState } from "react";
import { percent } from "../shared/format";
import { Panel } from "../shared/Page";
import { EDITS } from "./candidates";
import type { RunProps } from "./Leaderboard";
import { layOut, notable, type TreeNode } from "./lineageLayout";
import type { Candidate } from "./queries";

const [RADIUS, ROW, TALLEST, FEW] = [13, 31, 7, 30];
const HEIGHT = ROW * TALLEST;
const KINDS = {
  best: "Best",
  front: "Pareto front",
  kept: "Kept or being tested",
  dropped: "Dropped",
};

function kindOf({ status, on_front }: Candidate): keyof typeof KINDS {
  if (status === "best") return "best";
  if (on_front) return "front";
  return status === "dropped" ? "dropped" : "kept";
}

export function Lineage({ run, onOpen }: RunProps) {
  const { ref, width: room } = useElementSize();
  const [everything, setEverything] = useState<boolean>();
  const [pointed, setPointed] = useState<number>();
  const all = everything ?? run.candidates.length <= FEW;
  const { nodes, columns } = layOut(run, all ? run.candidates : notable(run), TALLEST);
  const step = Math.max(42, Math.min(150, Math.floor(room / columns)));
  const at = ({ column, offset }: TreeNode) => ({
    x: (column + 0.5) * step,
    y: HEIGHT / 2 + offset * ROW,
  });

  function edges(node: TreeNode | undefined, most?: number) {
    return node?.parents
      .slice(0, most)
      .map((id) => {
        const [from, to] = [at(nodes.get(id) ?? node), at(node)];
        const middle = (from.x + to.x) / 2;
        return `M${from.x} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
      })
      .join("");
  }
  // Every node shows its main parent, and only one its whole descent: all at once is a thicket.
  const descent = [];
  const traced = nodes.get(pointed ?? run.best_id);
  for (let node = traced; node; node = nodes.get(node.parents[0] ?? -1))
    descent.push(edges(node, node === traced ? undefined : 1));

  return (
    <Panel
      title="Lineage"
      about="Oldest on the left. Point at a prompt to trace its parents."
      actions={
        <Checkbox
          label={`All ${run.candidates.length}`}
          checked={all}
          onChange={(event) => setEverything(event.target.checked)}
        />
      }
    >
      <div ref={ref} className="scrolls-sideways">
        <div style={{ position: "relative", width: columns * step, height: HEIGHT }}>
          <svg
            width={columns * step}
            height={HEIGHT}
            fill="none"
            aria-hidden="true"
            style={{ display: "block" }}
          >
            <path
              d={[...nodes.values()].map((node) => edges(node, 1)).join("")}
              stroke="var(--mantine-color-dimmed)"
              opacity={0.25}
            />
            <path d={descent.join("")} stroke="var(--accent)" strokeWidth={1.5} />
          </svg>
          {[...nodes].map(([id, node]) => {
            const { edit, score } = node.candidate;
            const kind = kindOf(node.candidate);
            const label = `Candidate ${id}: ${EDITS[edit]}, ${score == null ? "not run by itself" : percent(score)}, ${KINDS[kind]}`;
            const [point, leave] = [() => setPointed(id), () => setPointed(undefined)];
            return (
              <button
                key={id}
                type="button"
                className="node"
                data-kind={kind}
                title={label}
                aria-label={label}
                style={{ left: at(node).x - RADIUS, top: at(node).y - RADIUS }}
                onClick={() => onOpen(id)}
                onMouseEnter={point}
                onFocus={point}
                onMouseLeave={leave}
                onBlur={leave}
              >
                {id}
              </button>
            );
          })}
        </div>
      </div>
      <Group className="caption">
        {Object.entries(KINDS).map(([kind, label]) => (
          <span key={kind} className="legend">
            <span className="node" data-kind={kind} />
            {label}
          </span>
        ))}
      </Group>
    </Panel>
  );
}
