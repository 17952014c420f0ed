import { Button, SimpleGrid, Stack } from "@mantine/core";
import { Plus } from "lucide-react";
import { useDataset } from "../datasets/queries";
import { EvaluatorForm } from "../evaluators/EvaluatorForm";
import { type Definition, useScorers } from "../evaluators/queries";
import { blankRubric } from "../evaluators/rubrics";
import { AgreementPanel } from "../judges/AgreementPanel";
import { NewestRateWarnings, PeoplesRatesPanel } from "../judges/PeoplesRates";
import { TuneButton } from "../judges/TuneButton";
import { Tunings } from "../judges/TuningPanel";
import { useVersions } from "../prompts/queries";
import { NO_MODEL, withoutSampling } from "../providers/queries";
import { Empty } from "../shared/Empty";
import { Loaded } from "../shared/Loaded";
import { Page, Panel } from "../shared/Page";
import { useUrl } from "../shared/useUrl";
import { Library } from "./Library";
import { ScorerRow } from "./ScorerRow";

export default function EvaluatorsPage() {
  const [params, change] = useUrl();
  const { columns } = useDataset();
  const scorers = useScorers();
  const model = useVersions().findLast((version) => version.model)?.model;
  const editing = params.get("edit") ?? "";
  const existing = scorers.data?.find(({ id }) => String(id) === editing);
  const blanks: Record<string, Definition> = {
    judge: { judge: "", scale: null, model: model ? withoutSampling(model) : NO_MODEL },
    rubric: blankRubric(model ? withoutSampling(model) : NO_MODEL, columns),
    plugin: { function: "", config: {} },
  };
  const start =
    existing?.definition ?? (Object.hasOwn(blanks, editing) ? blanks[editing] : undefined);
  return (
    <Page
      title="Evaluators"
      about="Each scores an output from 0 to 1. Their weighted mean is the score that the table shows and the optimizer raises."
      width={start ? 1400 : 1080}
      actions={
        <>
          <Button
            leftSection={<Plus />}
            variant="default"
            onClick={() => change({ edit: "plugin" })}
          >
            Add a function
          </Button>
          <Button
            leftSection={<Plus />}
            variant="default"
            onClick={() => change({ edit: "rubric" })}
          >
            Write a rubric
          </Button>
          <Button leftSection={<Plus />} onClick={() => change({ edit: "judge" })}>
            Write a judge
          </Button>
        </>
      }
    >
      <NewestRateWarnings />
      <Loaded query={scorers}>
        {(used) => (
          <SimpleGrid cols={{ base: 1, md: start ? 2 : 1 }} style={{ alignItems: "start" }}>
            <Stack>
              <Panel
                title="Used on this dataset"
                actions={!start && <TuneButton />}
                about={
                  used.length > 0 &&
                  "A weight of 0 reports a score without counting it. A score at or above the threshold passes."
                }
              >
                {used.map((scorer) => (
                  <ScorerRow
                    key={scorer.id}
                    scorer={scorer}
                    onEdit={() => change({ edit: scorer.id })}
                  />
                ))}
                {!used.length && (
                  <Empty
                    title="No evaluators yet"
                    text="Add a function, such as exact match, when there is a right answer to check. Write a judge when it takes reading: a model then grades each output by your criteria."
                  />
                )}
              </Panel>
              {!start && (
                <>
                  <Tunings />
                  <AgreementPanel scorers={used} />
                  <PeoplesRatesPanel />
                </>
              )}
              <Library used={used} />
            </Stack>
            {start && (
              <EvaluatorForm
                key={editing}
                draftName={editing}
                existing={existing}
                start={start}
                onClose={() => change({ edit: null })}
              />
            )}
          </SimpleGrid>
        )}
      </Loaded>
    </Page>
  );
}
