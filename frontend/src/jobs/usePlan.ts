import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useChange } from "../api/cache";

const PAUSE_MS = 300;

interface Steps<Body, Forecast, Started> {
  forecast: (body: Body) => Promise<Forecast>;
  start: (body: Body) => Promise<Started>;
  onDone?: (started: Started) => void;
}

/**
 * A job that is being set up: what it would take, asked once typing has paused, and its start.
 * A null request is a form that is not complete. `key` covers all else that the steps depend on.
 */
export function usePlan<Body, Forecast, Started>(
  key: unknown[],
  request: Body | null,
  steps: Steps<Body, Forecast, Started>,
) {
  const written = request && JSON.stringify(request);
  const [settled] = useDebouncedValue(written, PAUSE_MS);
  const query = useQuery({
    queryKey: ["forecast", ...key, settled],
    queryFn: () => steps.forecast(JSON.parse(settled ?? "")),
    enabled: settled !== null,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const start = useChange(steps.start, { inline: true, onDone: steps.onDone });
  // What was said of other settings does not hold for these.
  const refusal = settled === written ? query.error : null;
  const isAsStarted = JSON.stringify(start.variables) === written;
  return {
    forecast: request ? query.data : undefined,
    isEstimating:
      request !== null && (settled !== written || query.isPlaceholderData || query.isPending),
    error: refusal ?? (isAsStarted ? start.error : null),
    canStart: request !== null && !refusal,
    isStarting: start.isPending,
    started: isAsStarted ? start.data : undefined,
    start: () => request && start.mutate(request),
  };
}

export type Plan<Forecast = unknown> = ReturnType<typeof usePlan<unknown, Forecast, unknown>>;
