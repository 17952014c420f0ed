import { Checkbox, Input, SegmentedControl, SimpleGrid, Stack } from "@mantine/core";
import { Fold } from "../shared/Fold";
import { NumberField } from "../shared/NumberField";
import { optionsOf } from "../shared/useUrl";
import { MarginField } from "./MarginField";
import type { Options } from "./queries";

const MODES = { fixed: "All rows", sequential: "Sequential" };

// Each is the server's default, and what the setting means.
const ALWAYS = {
  alpha: ["0.05", "The chance of a false verdict."],
  seed: ["0", "Of the rows' random order."],
  max_cost: ["No cap", "It stops at this cost."],
  max_tokens: ["No cap", "It stops at this many."],
} as const;
const SEQUENTIAL = {
  p0: ["0.5", "The share of wins that is no gain."],
  p1: ["0.65", "The share of wins worth finding."],
  beta: ["0.1", "The chance of missing p1."],
  max_trials: ["200", "Wins and losses. Ties are not trials."],
} as const;

type Setting = keyof typeof ALWAYS | keyof typeof SEQUENTIAL;
const WHOLE = ["seed", "max_tokens", "max_trials"];

/** Settings that are out of sight must not refuse, or set apart, a test of fixed size. */
export const inForce = (options: Options): Options =>
  options.sequential
    ? { ...options, margin: undefined }
    : Object.fromEntries(Object.entries(options).filter(([key]) => !(key in SEQUENTIAL)));

interface Props {
  options: Options;
  onChange: (change: Options) => void;
}

export function TestFields({ options, onChange }: Props) {
  const settings = { ...(options.sequential && SEQUENTIAL), ...ALWAYS };
  const uncapped = options.max_trials === null;
  return (
    <Stack gap="sm">
      <Input.Wrapper
        label="Test"
        labelElement="div"
        description={
          options.sequential
            ? "Takes rows in random order, and stops as soon as they allow a verdict."
            : "Runs every row, and also tests each dimension and category."
        }
      >
        <SegmentedControl
          fullWidth
          mb={4}
          aria-label="Test"
          data={optionsOf(MODES)}
          value={options.sequential ? "sequential" : "fixed"}
          onChange={(mode) => onChange({ sequential: mode === "sequential" })}
        />
      </Input.Wrapper>
      {!options.sequential && (
        <MarginField
          description="To ask whether it is no worse: the loss that you accept."
          placeholder="None: ask whether it is better"
          value={options.margin}
          onChange={(margin) => onChange({ margin })}
        />
      )}
      <Fold label="Error rates and caps" fields={Object.keys(settings)}>
        <SimpleGrid cols={2} spacing="xs">
          {Object.entries(settings).map(([key, [placeholder, description]]) => (
            <NumberField
              key={key}
              field={key}
              description={description}
              placeholder={key === "max_trials" && uncapped ? "No cap" : placeholder}
              allowNegative={false}
              allowDecimal={!WHOLE.includes(key)}
              value={options[key as Setting]}
              onChange={(value) => onChange({ [key]: value })}
            />
          ))}
        </SimpleGrid>
        {options.sequential && (
          <Checkbox
            label="No cap on trials"
            checked={uncapped}
            onChange={() => onChange({ max_trials: uncapped ? undefined : null })}
          />
        )}
      </Fold>
    </Stack>
  );
}
