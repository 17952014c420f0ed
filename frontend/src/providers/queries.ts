import { useQuery } from "@tanstack/react-query";
import { queryClient } from "../api/cache";
import { type Api, api, ask } from "../api/client";

export type Model = Api<"ModelSpec">;

export const useProviders = (enabled = true) =>
  useQuery({ queryKey: ["providers"], queryFn: () => ask(api.GET("/api/providers")), enabled });

/** Listing asks every endpoint for its models, so it is not repeated after each change. */
export const useModelChoices = (enabled = true) =>
  useQuery({
    queryKey: ["models"],
    queryFn: () => ask(api.GET("/api/models")),
    staleTime: 60_000,
    meta: { costly: true },
    enabled,
  });

export const forgetModelChoices = () => queryClient.invalidateQueries({ queryKey: ["models"] });

/** The server refuses `api_key_env` over HTTP, as it would let a visitor read any variable. */
export const sendable = (model: Model): Model => ({ ...model, api_key_env: undefined });

/** The same model for another job, which a task's ten-token replies would cripple. */
export const withoutSampling = (model: Model): Model => ({
  ...sendable(model),
  temperature: undefined,
  top_p: undefined,
  max_tokens: undefined,
  seed: undefined,
});

export const isLocal = (model?: Model | null) => Boolean(model?.name.startsWith("local/"));

export const NO_MODEL: Model = { name: "" };

export function requireModel(model: Model) {
  if (!model.name) throw new Error("Choose a model first.");
  return sendable(model);
}
