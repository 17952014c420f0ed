import { Checkbox, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { type Api, api, ask } from "../api/client";
import { useDraftName } from "../datasets/queries";
import { Estimate, StartButton } from "../jobs/Planning";
import { usePlan } from "../jobs/usePlan";
import { ofVersion, type Version } from "../prompts/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { NO_MODEL, sendable, withoutSampling } from "../providers/queries";
import { Faults } from "../shared/Faults";
import { Fold } from "../shared/Fold";
import { count, dollars } from "../shared/format";
import { Numbers, SPEND_CAPS } from "../shared/Numbers";
import { useDraft } from "../shared/useDraft";

const CAPS = { max_failures: "200", ...SPEND_CAPS };

type Choices = Partial<Api<"KindsRequest">>;

/** The model that last read this dataset's failures, or else the version's own. */
export function useReader(version: Version) {
  const [choices = {}, store] = useDraft<Choices>(useDraftName("kinds"));
  return { choices, store, model: choices.model ?? withoutSampling(version.model ?? NO_MODEL) };
}

interface Props {
  version: Version;
  hasKinds: boolean;
  onStarted?: () => void;
}

export function FindKinds({ version, hasKinds, onStarted }: Props) {
  const { choices, store, model } = useReader(version);
  const [afresh, setAfresh] = useState(false);
  const params = ofVersion(version.id);
  const plan = usePlan(
    ["kinds", version.id],
    model.name ? { ...choices, afresh, model: sendable(model) } : null,
    {
      forecast: (body) =>
        ask(api.POST("/api/versions/{version_id}/kinds/forecast", { params, body })),
      start: (body) => ask(api.POST("/api/versions/{version_id}/kinds", { params, body })),
      onDone: onStarted,
    },
  );
  return (
    <Stack gap="sm">
      <Faults of={plan.error}>
        <ModelPicker
          label="Model that reads them; a strong one does best"
          value={model}
          onChange={(model) => store({ ...choices, model })}
        />
        {hasKinds && (
          <Checkbox
            label="Name new kinds, in place of these"
            description="Otherwise the kinds stay, and only unsorted failures are read."
            checked={afresh}
            onChange={({ target }) => setAfresh(target.checked)}
          />
        )}
        <Fold label="Budget" fields={Object.keys(CAPS)}>
          <Numbers<Choices> fields={CAPS} value={choices} onChange={store} />
        </Fold>
      </Faults>
      <Estimate plan={plan} lacking="Choose a model.">
        {({ failures, reflection_calls, tokens, cost }) => (
          <Text size="xs" c="dimmed">
            {failures
              ? `${count(failures, "failure")} in ${count(reflection_calls, "call")}: about ${count(tokens, "token")}, cost ${dollars(cost)}`
              : "Nothing is left to sort within the budget."}
          </Text>
        )}
      </Estimate>
      <StartButton plan={plan} ml="auto" disabled={plan.forecast?.failures === 0}>
        {hasKinds && !afresh ? "Sort the rest" : "Find the kinds"}
      </StartButton>
    </Stack>
  );
}
