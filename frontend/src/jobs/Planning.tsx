import type { ButtonProps } from "@mantine/core";
import { Button, Loader, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Faults } from "../shared/Faults";
import { ErrorNotice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import type { Plan } from "./usePlan";

interface SettingsProps {
  title: string;
  about?: string;
  plan: Plan;
  onReset: () => void;
  children: ReactNode;
}

export function SettingsPanel({ plan, onReset, children, ...heading }: SettingsProps) {
  const reset = (
    <Button variant="subtle" size="compact-xs" h={24} onClick={onReset}>
      Use the defaults
    </Button>
  );
  return (
    <Panel {...heading} actions={reset}>
      <Faults of={plan.error}>{children}</Faults>
    </Panel>
  );
}

interface EstimateProps<Forecast> {
  plan: Plan<Forecast>;
  /** Said while there is no forecast. */
  lacking?: string;
  children: (forecast: Forecast) => ReactNode;
}

/** The last figures stay while new ones are fetched, so that the form holds still. */
export function Estimate<Forecast>({ plan, lacking, children }: EstimateProps<Forecast>) {
  if (plan.forecast === undefined) {
    return (
      <Text c="dimmed" size="xs">
        {plan.isEstimating
          ? "Estimating…"
          : (!plan.error && lacking) || "There is no forecast until the settings can work."}
      </Text>
    );
  }
  return (
    <Stack gap="sm" pos="relative" aria-busy={plan.isEstimating}>
      {plan.isEstimating && (
        <Loader
          size={12}
          pos="absolute"
          top={-10}
          right={0}
          role="status"
          aria-label="Estimating"
        />
      )}
      {children(plan.forecast)}
    </Stack>
  );
}

/** With the reason why the job cannot start, if there is one. */
export function StartButton({ plan, disabled, ...look }: { plan: Plan } & ButtonProps) {
  return (
    <>
      <ErrorNotice error={plan.error} />
      <Button
        {...look}
        disabled={disabled || !plan.canStart}
        loading={plan.isStarting}
        onClick={plan.start}
      />
    </>
  );
}
