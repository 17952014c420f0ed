import { Grid } from "@mantine/core";
import { useParams } from "react-router";
import { useDataset, useDraftName } from "../datasets/queries";
import { useVersions } from "../prompts/queries";
import { NO_MODEL, withoutSampling } from "../providers/queries";
import { Empty } from "../shared/Empty";
import { textOf } from "../shared/messages";
import { Page } from "../shared/Page";
import { useDraft } from "../shared/useDraft";
import { type Brief, BriefForm, promptsOf } from "./BriefForm";
import { useCases } from "./cases";
import { Review } from "./Review";

const BLANK: Brief = {
  task: "",
  prompt: "",
  files: {},
  model: NO_MODEL,
  inputs: [],
  expected: false,
  conversations: false,
};

interface Props {
  draftName: string;
  start?: Partial<Brief>;
  datasetId?: number;
}

function Generator({ draftName, start, datasetId }: Props) {
  const [chosen, store] = useDraft<Partial<Brief>>(`${draftName}:brief`);
  const brief = { ...BLANK, ...start, ...chosen, prompt: chosen?.prompt ?? start?.prompt ?? "" };
  const cases = useCases(`${draftName}:cases`);
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <BriefForm
          brief={brief}
          onChange={(change) => store({ ...chosen, ...change })}
          cases={cases}
          datasetId={datasetId}
        />
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 8 }}>
        {cases.entries.length ? (
          <Review
            cases={cases}
            model={brief.model}
            prompt={promptsOf(brief).find((prompt) => prompt !== start?.prompt)}
            draftName={`${draftName}:review`}
            onSaved={() => datasetId && store({ ...chosen, prompt: undefined, files: {} })}
            datasetId={datasetId}
          />
        ) : (
          <div className="panel">
            <Empty
              title="No cases yet"
              text="Cases appear here as the model writes them. They range from easy to adversarial, and each has a category and a rubric. You edit or drop them before saving."
            />
          </div>
        )}
      </Grid.Col>
    </Grid>
  );
}

function MoreRows() {
  const { id, roles } = useDataset();
  const draftName = useDraftName("generate");
  const newest = useVersions().findLast(({ model }) => model);
  const start = newest?.model && {
    prompt: newest.messages.map(textOf).join("\n\n").trim(),
    model: withoutSampling(newest.model),
  };
  return (
    <Page
      title="Generate rows"
      about="A model writes more rows like this dataset's. They are marked as generated, and never become test rows."
      width={1200}
    >
      {roles.output ? (
        <Empty
          title="This dataset cannot take generated rows"
          text="Its rows came with outputs, which generated ones would lack. Generate a new dataset from the home page."
        />
      ) : (
        <Generator draftName={draftName} start={start ?? undefined} datasetId={id} />
      )}
    </Page>
  );
}

export default function GeneratePage() {
  if (useParams().datasetId) return <MoreRows />;
  return (
    <Page
      title="Generate a dataset"
      about="No data yet? A model writes test cases from a description of the task, or from your prompt."
      width={1200}
    >
      <Generator draftName="generate" />
    </Page>
  );
}
