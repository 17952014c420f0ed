import { queryOptions, useQuery } from "@tanstack/react-query";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";

export type Evaluator = Api<"EvaluatorView">;
export type Scorer = Api<"Scorer">;
export type Definition = Api<"NewEvaluator">["definition"];

export const scorersQuery = (id: number) =>
  queryOptions({
    queryKey: ["scorers", id],
    queryFn: () => ask(api.GET("/api/datasets/{dataset_id}/evaluators", { params: inDataset(id) })),
  });

export const useScorers = () => useQuery(scorersQuery(useDataset().id));

export const useLibrary = () =>
  useQuery({ queryKey: ["evaluators"], queryFn: () => ask(api.GET("/api/evaluators")) });

export const usePlugins = () =>
  useQuery({ queryKey: ["plugins"], queryFn: () => ask(api.GET("/api/plugins")) });

const USE = "/api/datasets/{dataset_id}/evaluators/{evaluator_id}";

export const attach = (dataset_id: number, evaluator_id: number, body: Api<"Use"> = {}) =>
  ask(api.PUT(USE, { params: { path: { dataset_id, evaluator_id } }, body }));

export const detach = (dataset_id: number, evaluator_id: number) =>
  ask(api.DELETE(USE, { params: { path: { dataset_id, evaluator_id } } }));

export async function createFor(datasetId: number, body: Api<"NewEvaluator">) {
  const evaluator = await ask(api.POST("/api/evaluators", { body }));
  await attach(datasetId, evaluator.id).catch(async (error) => {
    // One that does not fit the dataset would otherwise linger in the library, holding its name.
    await remove(evaluator.id);
    throw error;
  });
  return evaluator;
}

export const remove = (evaluator_id: number) =>
  ask(api.DELETE("/api/evaluators/{evaluator_id}", { params: { path: { evaluator_id } } }));

export function unusedName(name: string, library: Evaluator[] = []) {
  let candidate = name;
  for (let n = 2; library.some((one) => one.name === candidate); n++) candidate = `${name} ${n}`;
  return candidate;
}

export function describe({ definition }: Evaluator) {
  if ("function" in definition)
    return definition.function.startsWith("python:")
      ? "A function of a notebook or script"
      : `Function ${definition.function}`;
  if ("judge" in definition) {
    const gives = definition.scale?.join(" to ") ?? "pass or fail";
    return `Judge, ${gives} (${definition.model.name}): ${definition.judge}`;
  }
  const names = definition.rubric?.dimensions.map(({ name }) => name).join(", ");
  return `Rubric (${definition.model.name}): ${names ?? `each row's own, from the column “${definition.column}”`}`;
}
