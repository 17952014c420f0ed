import { Popover, Progress, Stack, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { count, percent, whole } from "../shared/format";

/** Names the field that is wrong most often, and opens the rates of all. */
export function FieldRates({ evaluators }: { evaluators: Api<"EvaluatorSummary">[] }) {
  const marking = evaluators.filter(({ fields }) => fields.length);
  const [weakest, ...others] = marking.flatMap((one) => one.fields).sort(byRowsLost);
  if (!weakest) return null;
  return (
    <Popover position="bottom-start" width={340} shadow="md">
      <Popover.Target>
        <button type="button" className="chip" data-tone="plain" title="The rate of each field">
          <span>
            {weakest.rate < 1
              ? `${weakest.name} ${percent(weakest.rate)}${others.length ? ` · ${count(others.length, "more field")}` : ""}`
              : others.length
                ? `${whole(others.length + 1)} fields, all right`
                : `${weakest.name} 100%`}
          </span>
        </button>
      </Popover.Target>
      <Popover.Dropdown mah={420} style={{ overflowY: "auto" }} tabIndex={0}>
        <Stack gap="sm">
          {marking.map(({ evaluator_id, name, fields }) => (
            <Stack key={evaluator_id} gap={6}>
              <div className="caption">How often each field is right, by {name}</div>
              {[...fields].sort(byRowsLost).map((field) => (
                <div key={field.name}>
                  <Text size="xs" display="flex" style={{ gap: 8 }}>
                    <span className="prose" style={{ flex: 1 }}>
                      {field.name}
                    </span>
                    <span className="caption">{count(field.outputs, "output")}</span>
                    <b>{percent(field.rate)}</b>
                  </Text>
                  <Progress size="xs" value={100 * field.rate} aria-label={field.name} />
                </div>
              ))}
            </Stack>
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

const lost = ({ rate, outputs }: Api<"FieldRate">) => (1 - rate) * outputs;
const byRowsLost = (one: Api<"FieldRate">, other: Api<"FieldRate">) => lost(other) - lost(one);
