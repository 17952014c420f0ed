import type { Api } from "../api/client";
import type { Model } from "../providers/queries";

export type RubricJudge = Api<"RubricDefinition">;
export type Dimension = Api<"Dimension">;

export const blankDimension = (): Dimension => ({
  name: "",
  weight: 1,
  description: "",
  levels: [1, 3, 5].map((score) => ({ score, description: "" })),
});

/** A dataset's column named "rubric" is taken to hold the rows' own rubrics. */
export const blankRubric = (model: Model, columns: string[]): RubricJudge => ({
  rubric: { dimensions: [blankDimension()] },
  column: columns.find((name) => name.toLowerCase() === "rubric") ?? null,
  model,
});

/** The server would take an empty level, but a judge cannot grade by it. */
export function requireFilled({ rubric }: RubricJudge) {
  for (const [place, { name, levels }] of rubric?.dimensions.entries() ?? []) {
    if (!name.trim()) throw new Error(`Give dimension ${place + 1} a name.`);
    const empty = levels.find(({ description }) => !description.trim());
    if (empty)
      throw new Error(`Say what earns ${empty.score} for “${name}”, or remove that level.`);
  }
}
