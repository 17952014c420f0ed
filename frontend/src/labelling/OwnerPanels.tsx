import { Button, Checkbox, Group, MultiSelect, Text } from "@mantine/core";
import { Link } from "react-router";
import { useSession } from "../access/session";
import { useChange } from "../api/cache";
import { useDataset } from "../datasets/queries";
import { describeKappa } from "../labels/figures";
import { useVersions, versionOptions } from "../prompts/queries";
import { whole } from "../shared/format";
import { Panel } from "../shared/Page";
import { changeSetup } from "./Instructions";
import { useLabellingSetup, usePeople } from "./queries";

export function People() {
  const { id } = useDataset();
  const people = usePeople().data;
  const hasSignIn = Boolean(useSession().data?.name);
  if (!people || !(people.labellers.length || hasSignIn)) return null;
  const invite = hasSignIn && (
    <Button variant="subtle" size="compact-xs" h={24} component={Link} to="/tokens">
      Invite someone
    </Button>
  );
  if (!people.labellers.length) {
    return (
      <Panel
        title="People"
        actions={invite}
        about="An expert can label from a link, and sees only this screen."
      />
    );
  }
  return (
    <Panel title="People" actions={invite}>
      {people.labellers.map(({ author, up, down }) => (
        <Group key={author} justify="space-between" gap="xs" wrap="nowrap">
          <Text size="xs" fw={500} truncate title={author}>
            {author}
          </Text>
          <Text size="xs" c="dimmed" flex="none">
            {whole(up)} good, {whole(down)} bad
          </Text>
        </Group>
      ))}
      {people.pairs.map((pair) => (
        <Text key={JSON.stringify(pair.authors)} size="xs" className="prose">
          {pair.authors.join(" and ")} agree on {whole(pair.agreed)} of {whole(pair.rows)}. Kappa:{" "}
          {describeKappa(pair)}.
        </Text>
      ))}
      {!people.pairs.length && (
        <span className="caption">
          Once two people have labelled the same outputs, their agreement shows here.
        </span>
      )}
      <Button variant="default" component={Link} to={`/datasets/${id}/evaluators`}>
        Draft or check a judge
      </Button>
    </Panel>
  );
}

export function Sources() {
  const { id, roles } = useDataset();
  const versions = useVersions();
  const setup = useLabellingSetup().data;
  const choose = useChange((versions: number[]) => changeSetup(id, { versions }));
  const declare = useChange((file_labels_random: boolean) =>
    changeSetup(id, { file_labels_random }),
  );
  if (versions.length < 2 && !roles.label) return null;
  const chosen = (choose.isPending ? choose.variables : setup?.versions) ?? [];
  return (
    <Panel title="What is labelled">
      <MultiSelect
        label="Outputs of"
        description="Your choice holds for everyone who labels."
        placeholder={chosen.length ? undefined : "The two newest versions"}
        maxValues={10}
        data={versionOptions(versions)}
        value={chosen.map(String)}
        onChange={(ids) => choose.mutate(ids.map(Number))}
      />
      {roles.label && setup && (
        <Checkbox
          label="The file's labelled rows were drawn at random"
          description="Then they count towards the rate at which people would pass."
          checked={declare.isPending ? declare.variables : setup.file_labels_random}
          onChange={(event) => declare.mutate(event.target.checked)}
        />
      )}
    </Panel>
  );
}
