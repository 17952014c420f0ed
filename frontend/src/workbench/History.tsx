import { Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useChange } from "../api/cache";
import { api, ask } from "../api/client";
import { sectionsOf } from "../prompts/keys";
import { PromoteButton } from "../prompts/PromoteButton";
import { ofVersion, promoteVersion, type Version, versionQuery } from "../prompts/queries";
import { describeSampling } from "../providers/ModelSettings";
import { useSummaries } from "../runs/queries";
import { Chip } from "../shared/Chip";
import { DiffView } from "../shared/DiffView";
import { Empty } from "../shared/Empty";
import { Fold } from "../shared/Fold";
import { percent, when, whole } from "../shared/format";
import { ArchiveButton, ArchivedVersions } from "./Archive";
import { describeCalls } from "./VersionHeader";

const SHOWN_AT_FIRST = 10;

const textsOf = (version: Version) => ({
  ...sectionsOf(version),
  ...version.agent?.files,
  model: version.model
    ? [
        version.model.name,
        version.model.base_url,
        describeSampling(version.model),
        version.repeats > 1 && `${version.repeats} outputs`,
      ]
        .filter(Boolean)
        .join("\n")
    : "",
});

function Changes({ version }: { version: Version }) {
  const parent = useQuery({
    ...versionQuery(version.parent_id ?? 0),
    enabled: version.parent_id !== null,
  }).data;
  return (
    <>
      {parent && <span className="caption">Against {parent.name}</span>}
      <DiffView before={parent && textsOf(parent)} after={textsOf(version)} />
    </>
  );
}

interface Actions {
  onEdit: (version: Version) => void;
  onReverted: (version: Version) => void;
}

function Entry({
  version,
  latest,
  onEdit,
  onReverted,
}: Actions & { version: Version; latest: boolean }) {
  const params = ofVersion(version.id);
  const summary = useSummaries({ versions: [version.id] }).data?.[0];
  const revert = useChange(() => ask(api.POST("/api/versions/{version_id}/revert", { params })), {
    onDone: onReverted,
  });
  const isProgram = version.agent?.kind === "program";
  const promote = (
    <PromoteButton
      variant="default"
      subject={version.name}
      send={(body) => promoteVersion(version.id, body)}
    />
  );
  return (
    <Stack
      component="article"
      aria-label={version.name}
      gap={4}
      pb="sm"
      mb="sm"
      style={{ borderBottom: "1px solid var(--line)" }}
    >
      <Group gap={6}>
        <Text fw={600}>{version.name}</Text>
        {summary && (
          <Chip>
            {summary.score != null
              ? `${percent(summary.score)}, ${whole(summary.scored)} of ${whole(summary.rows)} scored`
              : summary.scored
                ? "Partly scored"
                : "Not scored"}
          </Chip>
        )}
        {version.promoted_as.map((name) => (
          <Chip key={name} tone="good">
            Promoted as {name}
          </Chip>
        ))}
        <ArchiveButton version={version} />
      </Group>
      {version.note && (
        <Text size="xs" className="prose">
          {version.note}
        </Text>
      )}
      <span className="caption">
        {[when(version.created_at), summary && describeCalls(summary)].filter(Boolean).join(" · ")}
      </span>
      {version.agent && (
        <Fold
          label={version.parent_id ? "Changes" : isProgram ? "Texts" : "The agent's files"}
          open={latest}
        >
          <Changes version={version} />
        </Fold>
      )}
      {isProgram && <Group>{promote}</Group>}
      {version.model && (
        <>
          <Group gap={6} mt={4}>
            <Button variant="default" onClick={() => onEdit(version)}>
              Edit
            </Button>
            {!latest && (
              <Button
                variant="default"
                title="Saves a copy as the newest version"
                loading={revert.isPending}
                onClick={() => revert.mutate()}
              >
                Revert to this
              </Button>
            )}
            {promote}
          </Group>
          <Fold label={version.parent_id ? "Changes" : "Prompt"} open={latest}>
            <Changes version={version} />
          </Fold>
        </>
      )}
    </Stack>
  );
}

export function History({ versions, ...actions }: Actions & { versions: Version[] }) {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  return (
    <>
      {!versions.length && (
        <Empty
          title="No versions yet"
          text="Save a prompt, and each version is listed here with its score and its changes."
        />
      )}
      {versions
        .toReversed()
        .slice(0, shown)
        .map((version, place) => (
          <Entry key={version.id} version={version} latest={place === 0} {...actions} />
        ))}
      {versions.length > shown && (
        <Button variant="default" onClick={() => setShown(shown + SHOWN_AT_FIRST)}>
          Show older versions
        </Button>
      )}
      <ArchivedVersions />
    </>
  );
}
