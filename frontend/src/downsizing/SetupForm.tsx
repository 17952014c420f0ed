import { Checkbox, Select, SimpleGrid, Text, Textarea } from "@mantine/core";
import { TrendingDown } from "lucide-react";
import { type Api, api, ask, inDataset } from "../api/client";
import { MarginField } from "../comparisons/MarginField";
import { useDataset, useDraftName } from "../datasets/queries";
import { Estimate, SettingsPanel, StartButton } from "../jobs/Planning";
import { usePlan } from "../jobs/usePlan";
import type { Version } from "../prompts/queries";
import { ModelPicker } from "../providers/ModelPicker";
import { type Model, NO_MODEL, sendable, withoutSampling } from "../providers/queries";
import { Fold } from "../shared/Fold";
import { count, dollars, whole } from "../shared/format";
import { Notice } from "../shared/Notice";
import { NumberField } from "../shared/NumberField";
import { Numbers, SPEND_CAPS } from "../shared/Numbers";
import { Panel } from "../shared/Page";
import { Stat } from "../shared/Stat";
import { useDraft } from "../shared/useDraft";
import { useGo } from "../shared/useGo";
import { chosenAmong, ModelList } from "./ModelList";
import { addressOf, type Cell } from "./queries";

type Options = Partial<Api<"DownsizeOptions">>;

const CAPS = { test_rows: "From the budget", ...SPEND_CAPS };

interface Draft {
  version?: number;
  options: Options;
  pairwise?: { judge?: string; model?: Model };
}

/** The version in production, or else the dearest one, and the cheaper models tried so far. */
function suggestions(versions: Version[], cells: Cell[], chosen?: number) {
  const dearest = cells.toSorted((a, b) => (a.cost ?? 0) - (b.cost ?? 0)).at(-1);
  const present =
    versions.find(({ id }) => id === chosen) ??
    versions.findLast(({ promoted_as }) => promoted_as.length) ??
    versions.find(({ id }) => id === dearest?.version_id);
  const price = cells.find(({ version_id }) => version_id === present?.id)?.cost ?? 0;
  const cheaper = cells.filter(
    ({ cost, model }) => cost != null && cost < price && model.name !== present?.model?.name,
  );
  return {
    present,
    models: [...new Map(cheaper.map(({ model }) => [model.name, model])).values()],
  };
}

function Outlook({ forecast }: { forecast: Api<"DownsizingForecast"> }) {
  const { margin, task_calls, judge_calls, reflection_calls } = forecast;
  return (
    <>
      <SimpleGrid cols={3}>
        <Stat label="Test rows" note={`the margin needs about ${whole(margin.rows_needed)}`}>
          {whole(forecast.test_rows)}
        </Stat>
        <Stat label="Calls, if all are used" note="judges and reflections included">
          {whole(task_calls + judge_calls + reflection_calls)}
        </Stat>
        <Stat label="Cost, roughly" note={`about ${count(forecast.tokens, "token")}`}>
          {dollars(forecast.cost)}
        </Stat>
      </SimpleGrid>
      <Notice tone={margin.enough ? "good" : "warn"}>{margin.sentence}</Notice>
      <Text size="xs" c="dimmed">
        {forecast.basis}
      </Text>
    </>
  );
}

export function SetupForm({ versions, cells }: { versions: Version[]; cells: Cell[] }) {
  const params = inDataset(useDataset().id);
  const go = useGo();
  const [draft = { options: {} }, store] = useDraft<Draft>(useDraftName("downsize"));
  const { options, pairwise } = draft;
  const set = (change: Options) => store({ ...draft, options: { ...options, ...change } });
  const suggested = suggestions(versions, cells, draft.version);
  const models = options.models ?? suggested.models;
  const strong = withoutSampling(suggested.present?.model ?? NO_MODEL);
  const body = {
    version: suggested.present?.id ?? 0,
    options: {
      ...options,
      models: chosenAmong(models),
      reflection_model: options.reflection_model && sendable(options.reflection_model),
    },
    pairwise: pairwise && {
      judge: pairwise.judge?.trim() || undefined,
      model: sendable(pairwise.model ?? strong),
    },
  };
  const isComplete = body.version > 0 && body.options.models.length > 0;
  const plan = usePlan(["downsizing", params], isComplete ? body : null, {
    forecast: (body) =>
      ask(api.POST("/api/datasets/{dataset_id}/downsizings/forecast", { params, body })),
    start: (body) => ask(api.POST("/api/datasets/{dataset_id}/downsizings", { params, body })),
    onDone: (run) => go(addressOf(run)),
  });
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
      <SettingsPanel title="Find a cheaper model" plan={plan} onReset={() => store(undefined)}>
        <Select
          label="Present version"
          data={versions.toReversed().map(({ id, name, model }) => ({
            value: String(id),
            label: `${name} on ${model?.name}`,
          }))}
          value={String(body.version)}
          onChange={(id) => store({ ...draft, version: Number(id) })}
        />
        <ModelList label="Cheaper model" models={models} onChange={(models) => set({ models })} />
        <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="xs">
          <MarginField
            description="The loss you accept."
            placeholder="3"
            value={options.margin}
            onChange={(margin) => set({ margin })}
          />
          <NumberField
            field="max_calls"
            description="For all models together."
            placeholder="2000"
            min={1}
            allowDecimal={false}
            value={options.max_calls}
            onChange={(max_calls) => set({ max_calls })}
          />
          <NumberField
            field="monthly_calls"
            description="To work out the saving."
            placeholder="Optional"
            min={1}
            allowDecimal={false}
            thousandSeparator=","
            value={options.monthly_calls}
            onChange={(monthly_calls) => set({ monthly_calls })}
          />
        </SimpleGrid>
        <Fold
          label="Reflection, judging and caps"
          fields={["reflection_model", "model", ...Object.keys(CAPS)]}
        >
          {" "}
          <ModelPicker
            field="reflection_model"
            label="Reflection model, which writes new prompts"
            value={options.reflection_model ?? strong}
            onChange={(reflection_model) => set({ reflection_model })}
          />
          <Numbers fields={CAPS} value={options} onChange={set} />
          <Checkbox
            label="A pairwise judge decides"
            description="For free text with no expected answers. It reads both outputs, in both orders."
            checked={Boolean(pairwise)}
            onChange={() => store({ ...draft, pairwise: pairwise ? undefined : {} })}
          />
          {pairwise && (
            <>
              <Textarea
                label="Criteria"
                placeholder="The output is correct and does what the input asks."
                autosize
                value={pairwise.judge ?? ""}
                onChange={({ target }) =>
                  store({ ...draft, pairwise: { ...pairwise, judge: target.value } })
                }
              />
              <ModelPicker
                label="Judge's model"
                value={pairwise.model ?? strong}
                onChange={(model) => store({ ...draft, pairwise: { ...pairwise, model } })}
              />
            </>
          )}
        </Fold>
      </SettingsPanel>
      <Panel title="What to expect">
        <Estimate plan={plan} lacking="Choose a cheaper model.">
          {(forecast) => <Outlook forecast={forecast} />}
        </Estimate>
        <StartButton plan={plan} size="sm" leftSection={<TrendingDown />}>
          Start downsizing
        </StartButton>
      </Panel>
    </SimpleGrid>
  );
}
