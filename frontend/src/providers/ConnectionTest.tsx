import { useMutation } from "@tanstack/react-query";
import { refresh } from "../api/cache";
import { api, ask } from "../api/client";
import { ErrorNotice, Notice } from "../shared/Notice";
import type { Model } from "./queries";

export const useConnectionTest = () =>
  useMutation({
    mutationFn: (body: Model) => ask(api.POST("/api/models/test", { body })),
    onSuccess: refresh,
  });

export function TestResult({ test }: { test: ReturnType<typeof useConnectionTest> }) {
  if (!test.data) return <ErrorNotice error={test.error} />;
  return <Notice tone={test.data.ok ? "good" : "bad"}>{test.data.message}</Notice>;
}
