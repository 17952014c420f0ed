import createClient from "openapi-fetch";
import { ApiError, errorFor } from "./errors";
import type { components, paths } from "./schema";

/** One of the server's shapes, by its name in schemas.py. */
export type Api<Name extends keyof components["schemas"]> = components["schemas"][Name];

export const api = createClient<paths>();

type Answer<T> = { data?: T; error?: Partial<Api<"Problem">>; response: Response };

/** The body of a reply. A refusal becomes an ApiError that holds the server's sentence. */
export async function ask<T>(request: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError("The server cannot be reached. Check that it is running, and try again.", 0);
  });
  if (response.ok) return data as T;
  throw errorFor(response.status, error);
}

/** An address names a dataset too, and what belongs to another is not found there. */
export function within<T extends { dataset_id: number }>(datasetId: number, found: T) {
  if (found.dataset_id !== datasetId) throw new ApiError("It belongs to another dataset.", 404);
  return found;
}

export const inDataset = (dataset_id: number) => ({ path: { dataset_id } });
