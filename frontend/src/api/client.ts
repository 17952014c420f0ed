import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

/** One of the server's shapes, by its name in schemas.py. */
export type Api<Name extends keyof components["schemas"]> = components["schemas"][Name];

export const api = createClient<paths>();

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

type Answer<T> = { data?: T; error?: { detail?: string }; response: Response };

/** The body of a reply. A refusal becomes an ApiError that holds the server's sentence. */
export async function ask<T>(request: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError("The server cannot be reached. Check that it is running, and try again.", 0);
  });
  if (response.ok) return data as T;
  const fallback = `The server answered with error ${response.status}. Its log has the cause.`;
  throw new ApiError(error?.detail ?? fallback, response.status);
}

export const inDataset = (dataset_id: number) => ({ path: { dataset_id } });
