import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useLocation } from "react-router";
import { type Api, api, ask } from "../api/client";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";

export type ReadOptions = Omit<Api<"Upload">, "file">;

/** The `body` and `bodySerializer` of a request that sends a file with some fields. */
export function multipart(file: File, fields: Record<string, string | number | null | undefined>) {
  const form = new FormData();
  form.set("file", file);
  for (const [name, value] of Object.entries(fields)) {
    if (value != null && value !== "") form.set(name, String(value));
  }
  return { body: { file: file.name }, bodySerializer: () => form };
}

export const fileKey = ({ name, size, lastModified }: File) => `${name}:${size}:${lastModified}`;

/** The file rides in the history entry, so a reload keeps it. */
export function useChosenFile() {
  const { state } = useLocation();
  const go = useGo();
  const choose = (file?: File) => go(".", { state: file, replace: true });
  return [state instanceof File ? state : undefined, choose] as const;
}

/** Without `roles`, it shares its answer with every other caller that gives none. */
export function usePreview(file: File, options: ReadOptions, roles?: Api<"Roles">) {
  const fields = { ...options, roles: roles && JSON.stringify(roles) };
  return useQuery({
    queryKey: ["preview", fileKey(file), fields],
    queryFn: () => ask(api.POST("/api/datasets/preview", multipart(file, fields))),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    meta: { costly: true },
  });
}

/** How the server reads a file, under the corrections made so far. */
export function useReading(file: File) {
  const [options = {}, setOptions] = useDraft<ReadOptions>(`reading:${fileKey(file)}`);
  const preview = usePreview(file, options);
  return { file, options, setOptions, preview, ready: preview.isSuccess && !preview.isFetching };
}

export type Reading = ReturnType<typeof useReading>;
