import { Button, SimpleGrid, Stack } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { type Api, api, ask } from "../api/client";
import { useDatasets } from "../datasets/queries";
import { Confirm } from "../shared/Confirm";
import { DiffView } from "../shared/DiffView";
import { Empty } from "../shared/Empty";
import { Fold } from "../shared/Fold";
import { count, when } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page, Panel } from "../shared/Page";
import { HowToFetch } from "./HowToFetch";
import { sectionsOf } from "./keys";
import { usePromoted } from "./queries";
import { Releases, RollBackButton } from "./Releases";

/** Worked examples can run to dozens of messages, so they are folded away. */
function Texts({ prompt }: { prompt: Api<"PromotedPrompt"> }) {
  if (prompt.program) return <DiffView after={prompt.texts} />;
  const own = prompt.messages.filter(({ example }) => !example);
  const { "nearest examples": nearest, ...texts } = sectionsOf({ ...prompt, messages: own });
  const hidden = prompt.messages.length - own.length;
  return (
    <>
      <DiffView after={texts} />
      {hidden > 0 && (
        <Fold label={`Its examples: ${count(hidden, "message")}`}>
          <DiffView
            after={sectionsOf({
              messages: prompt.messages.filter(({ example }) => example),
              tools: null,
              tool_choice: null,
              response_format: null,
            })}
          />
        </Fold>
      )}
      {nearest && (
        <Fold label="The examples that it chooses for each input">
          <DiffView after={{ "nearest examples": nearest }} />
        </Fold>
      )}
    </>
  );
}

export default function PromotedPage() {
  const datasets = useDatasets().data;
  const [leaving, setLeaving] = useState<string>();
  return (
    <Page title="Promoted prompts" about="The versions that your applications fetch by name.">
      <Loaded query={usePromoted()}>
        {(prompts) =>
          prompts.length ? (
            prompts.map((prompt) => (
              <Panel
                key={prompt.name}
                title={prompt.name}
                about={`v${prompt.version} of ${datasets?.find(({ id }) => id === prompt.dataset_id)?.name ?? "…"} · ${prompt.model?.name ?? `program ${prompt.program}`} · promoted ${when(prompt.promoted_at)}`}
                actions={
                  <>
                    <RollBackButton prompt={prompt} />
                    <Button
                      variant="default"
                      component={Link}
                      to={`/datasets/${prompt.dataset_id}?edit=${prompt.version_id}&versions=${prompt.version_id}`}
                    >
                      Open
                    </Button>
                    <Button variant="default" onClick={() => setLeaving(prompt.name)}>
                      Withdraw
                    </Button>
                  </>
                }
              >
                <SimpleGrid cols={{ base: 1, sm: 2 }}>
                  <Stack gap="xs">
                    <Texts prompt={prompt} />
                  </Stack>
                  <Stack gap="xs">
                    <HowToFetch prompt={prompt} />
                  </Stack>
                </SimpleGrid>
                <Releases name={prompt.name} />
              </Panel>
            ))
          ) : (
            <Empty
              title="Nothing is promoted yet"
              text="Choose Promote on a version in a workbench's History, or on the result of an optimization."
            >
              <Button component={Link} to="/">
                Go to the datasets
              </Button>
            </Empty>
          )
        }
      </Loaded>
      {leaving && (
        <Confirm
          title="Withdraw the prompt?"
          text={`Applications that fetch “${leaving}” will get an error. The version stays in its history.`}
          verb="Withdraw"
          action={() =>
            ask(api.DELETE("/api/prompts/{name}", { params: { path: { name: leaving } } }))
          }
          onClose={() => setLeaving(undefined)}
        />
      )}
    </Page>
  );
}
