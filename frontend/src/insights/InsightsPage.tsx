import { SIDES } from "../runs/queries";
import "./insights.css";
import { Button, Select, Tabs } from "@mantine/core";
import { useState } from "react";
import { useVersions, type Version, versionOptions } from "../prompts/queries";
import { useScoreOutputs } from "../runs/RunButton";
import { Chip } from "../shared/Chip";
import { Empty } from "../shared/Empty";
import { whole } from "../shared/format";
import { Loaded } from "../shared/Loaded";
import { Page } from "../shared/Page";
import { oneOf, optionsOf, useUrl, wholeNumber } from "../shared/useUrl";
import { Breakdown } from "./Breakdown";
import { Kinds } from "./Kinds";
import { useBreakdown, useKinds, useRowsLink, useSuspects, useVersionNamed } from "./queries";
import { type Rulings, Suspects } from "./Suspects";

const TABS = { breakdown: "Breakdown", kinds: "Kinds of failure", suspects: "Suspect rows" };

function BreakdownOf({ version, side }: { version: Version; side: keyof typeof SIDES }) {
  const link = useRowsLink(version.id, side);
  const query = useBreakdown(version.id, side);
  const score = useScoreOutputs();
  if (query.data?.awaits_scores) {
    return (
      <Empty
        title="Some outputs have yet to be scored"
        text="An evaluator or an expected answer has changed. The breakdown shows once they are."
      >
        <Button
          loading={score.isPending}
          onClick={() => score.mutate([{ version_id: version.id }])}
        >
          Score them
        </Button>
      </Empty>
    );
  }
  return <Loaded query={query}>{(found) => <Breakdown found={found} link={link} />}</Loaded>;
}

export default function InsightsPage() {
  const versions = useVersions();
  const [params, change] = useUrl();
  const version = useVersionNamed(versions, wholeNumber(params.get("version")));
  const tab = oneOf(TABS, params.get("tab"));
  const side = oneOf(SIDES, params.get("side"));
  const kinds = useKinds(version?.id);
  const suspects = useSuspects();
  const [rulings, setRulings] = useState<Rulings>({});
  const settled = Object.values(rulings).filter((answer) => answer !== undefined).length;
  const counts = {
    breakdown: 0,
    kinds: kinds.data?.kinds.length,
    suspects: suspects.data && suspects.data.total - settled,
  };
  const listed = version && !versions.includes(version) ? [...versions, version] : versions;
  const unrun = (
    <Empty title="There is no version yet" text="Write a prompt in the workbench, and run it." />
  );
  return (
    <Page
      title="Insights"
      about="Where a version fails and why, and which expected answers are probably wrong. Each count opens its rows."
      width={1200}
      actions={
        version &&
        tab !== "suspects" && (
          <>
            {tab === "breakdown" && (
              <Select
                aria-label="Split"
                w={126}
                data={optionsOf(SIDES)}
                value={side}
                onChange={(side) => change({ side })}
              />
            )}
            <Select
              aria-label="Version"
              w={200}
              data={versionOptions(listed)}
              value={String(version.id)}
              onChange={(version) => change({ version })}
              comboboxProps={{ width: 300, position: "bottom-end" }}
            />
          </>
        )
      }
    >
      <Tabs value={tab} keepMounted={false} onChange={(tab) => change({ tab })}>
        <Tabs.List mb="md">
          {(Object.keys(TABS) as (keyof typeof TABS)[]).map((key) => (
            <Tabs.Tab
              key={key}
              value={key}
              h={40}
              rightSection={counts[key] ? <Chip>{whole(counts[key])}</Chip> : null}
            >
              {TABS[key]}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="breakdown">
          {version ? <BreakdownOf version={version} side={side} /> : unrun}
        </Tabs.Panel>
        <Tabs.Panel value="kinds">
          {version ? (
            <Loaded query={kinds}>{(found) => <Kinds found={found} version={version} />}</Loaded>
          ) : (
            unrun
          )}
        </Tabs.Panel>
        <Tabs.Panel value="suspects">
          <Loaded query={suspects}>
            {(found) => (
              <Suspects
                key={suspects.dataUpdatedAt}
                found={found}
                rulings={rulings}
                onRuled={(position, answer) =>
                  setRulings((all) => ({ ...all, [position]: answer }))
                }
                onLookAgain={() => suspects.refetch().then(({ error }) => error || setRulings({}))}
              />
            )}
          </Loaded>
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
