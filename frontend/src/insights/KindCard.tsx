import { Button, Group, Progress, Stack, Text, Title } from "@mantine/core";
import { Pencil, Scale, Sparkles, Sprout } from "lucide-react";
import { Link } from "react-router";
import { useAssistantRequest } from "../assistant/request";
import { useDataset } from "../datasets/queries";
import { useSetupDraft } from "../optimizations/SetupFields";
import type { Version } from "../prompts/queries";
import { Chip } from "../shared/Chip";
import { DialogButton } from "../shared/Dialogs";
import { Fold } from "../shared/Fold";
import { untagged } from "../shared/files";
import { count } from "../shared/format";
import { useGo } from "../shared/useGo";
import { EditKind, JudgeOfKind } from "./KindDialogs";
import type { Kind, RowsLink } from "./queries";

const CAUSES = {
  data: "The expected answers look wrong",
  evaluator: "The scoring looks too strict",
};

/** What was written there already stays. */
const added = (text: string | undefined, brief: string) =>
  text?.includes(brief) ? text : [text?.trim(), brief].filter(Boolean).join("\n\n");

function HandOver({ kind, version }: { kind: Kind; version: Version }) {
  const { id } = useDataset();
  const go = useGo();
  const [setup, storeSetup] = useSetupDraft();
  const [request = {}, storeRequest] = useAssistantRequest();
  function optimize() {
    const options = { ...setup.options, brief: added(setup.options.brief, kind.brief) };
    storeSetup({ ...setup, baseline: version.id, options });
    go(`/datasets/${id}/optimize`);
  }
  function assist() {
    storeRequest({ ...request, task: "auto", wish: added(request.wish, kind.brief) });
    go(`/datasets/${id}?versions=${version.id}&edit=${version.id}&assistant`);
  }
  return (
    <>
      {(version.model || version.agent) && (
        <Button variant="default" leftSection={<Sprout />} onClick={optimize}>
          Optimize for this
        </Button>
      )}
      {version.model && (
        <Button variant="default" leftSection={<Sparkles />} onClick={assist}>
          Ask the assistant
        </Button>
      )}
    </>
  );
}

interface Props {
  kind: Kind;
  others: Kind[];
  sorted: number;
  version: Version;
  link: RowsLink;
}

export function KindCard({ kind, others, sorted, version, link }: Props) {
  const share = (100 * kind.rows) / (sorted || 1);
  return (
    <section className="panel kind" aria-label={kind.name}>
      <Link className="kind-rows" to={link({ kind: kind.id })} title="Show them in the table">
        <b>{count(kind.rows, "row")}</b>
        <Progress size="sm" value={share} aria-hidden />
        <span className="caption">{Math.round(share)}% of failures</span>
      </Link>
      <Stack gap={6} miw={0}>
        <Group gap="xs">
          <Title order={2} className="prose">
            {kind.name}
          </Title>
          {kind.lies_in !== "prompt" && <Chip tone="warn">{CAUSES[kind.lies_in]}</Chip>}
        </Group>
        <Text className="prose">{kind.description}</Text>
        {kind.remedy && (
          <Text className="prose" c="dimmed">
            <b>Remedy:</b> {kind.remedy}
          </Text>
        )}
        {kind.examples.length > 0 && (
          <Fold label="Examples">
            {kind.examples.map(({ position, input, expected, output }) => (
              <div key={position} className="block prose">
                {untagged(input)}
                <div className="caption">
                  Row {position} · Output: {output || "none"}
                  {expected && ` · Expected: ${expected}`}
                </div>
              </div>
            ))}
          </Fold>
        )}
        <Group gap="xs">
          {kind.lies_in === "prompt" ? (
            <>
              <HandOver kind={kind} version={version} />
              <DialogButton
                variant="default"
                leftSection={<Scale />}
                title="Make a judge"
                width={600}
                content={() => <JudgeOfKind kind={kind} version={version} />}
              >
                Make a judge
              </DialogButton>
            </>
          ) : (
            <Button variant="default" component={Link} to={link({ kind: kind.id })}>
              Check these rows
            </Button>
          )}
          <DialogButton
            variant="subtle"
            leftSection={<Pencil />}
            title="Rename or merge"
            width={600}
            content={(close) => <EditKind kind={kind} others={others} onDone={close} />}
          >
            Rename or merge
          </DialogButton>
        </Group>
      </Stack>
    </section>
  );
}
