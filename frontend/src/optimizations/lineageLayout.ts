import type { Candidate, Run } from "./queries";

export interface TreeNode {
  candidate: Candidate;
  column: number;
  /** From the middle of its column. */
  offset: number;
  /** Its nearest ancestors that are drawn, the main one first. */
  parents: number[];
}

/** The candidates that tell a search's story: its starts, its leaders, and what it kept. */
export function notable(run: Run) {
  const leaders = new Set([run.best_id, ...run.history.map(({ best_id }) => best_id)]);
  return run.candidates.filter(
    ({ id, edit, on_front, status }) =>
      leaders.has(id) || on_front || edit === "start" || (status === "kept" && edit !== "combine"),
  );
}

/** Columns run in order of birth, and a node stands to the right of all its parents. */
export function layOut(run: Run, shown: Candidate[], tallest: number) {
  const drawn = new Set(shown.map(({ id }) => id));
  const nearest = new Map<number, number[]>();
  for (const { id, parents } of run.candidates) {
    const found = parents.flatMap((parent) =>
      drawn.has(parent) ? parent : (nearest.get(parent) ?? []),
    );
    nearest.set(id, [...new Set(found)]);
  }

  const columns: Candidate[][] = [];
  for (const candidate of shown) {
    const last = columns.at(-1);
    const fits =
      last &&
      last.length < tallest &&
      !last.some(({ id }) => nearest.get(candidate.id)?.includes(id));
    if (fits) last.push(candidate);
    else columns.push([candidate]);
  }

  const nodes = new Map<number, TreeNode>();
  columns.forEach((members, column) => {
    members.forEach((candidate, place) => {
      const parents = nearest.get(candidate.id) ?? [];
      nodes.set(candidate.id, {
        candidate,
        column,
        offset: place - (members.length - 1) / 2,
        parents,
      });
    });
  });
  return { nodes, columns: columns.length };
}
