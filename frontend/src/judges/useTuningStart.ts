import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useChange } from "../api/cache";
import { type Api, api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";
import type { Tuning } from "./queries";

/** What a tuning would take, or why it cannot work, and the request that starts it. */
export function useTuningStart(body: Api<"NewTuning">, onDone: (tuning: Tuning) => void) {
  const { id } = useDataset();
  const params = inDataset(id);
  const [settled] = useDebouncedValue(JSON.stringify(body), 300);
  const forecast = useQuery({
    queryKey: ["tuning forecast", id, settled],
    queryFn: () =>
      ask(
        api.POST("/api/datasets/{dataset_id}/tunings/forecast", {
          params,
          body: JSON.parse(settled),
        }),
      ),
    placeholderData: keepPreviousData,
  });
  const start = useChange(
    () => ask(api.POST("/api/datasets/{dataset_id}/tunings", { params, body })),
    { inline: true, onDone },
  );
  return { forecast, start };
}
