import { Button, Group } from "@mantine/core";
import { Link } from "react-router";
import { useChange } from "../api/cache";
import { useDataset, useStarter } from "../datasets/queries";
import { inWords } from "../shared/format";
import { Notice } from "../shared/Notice";
import { attach, createFor, unusedName, useLibrary } from "./queries";

/** Offers, in one click, the function that suits the dataset's expected answers. */
export function NoEvaluators({ onAdded }: { onAdded?: () => void }) {
  const { id } = useDataset();
  const suggested = useStarter().data?.function;
  const library = useLibrary().data;
  const add = useChange(
    async (name: string) => {
      const known = library?.find(
        (one) =>
          one.name === name && "function" in one.definition && one.definition.function === name,
      );
      if (known) await attach(id, known.id);
      else await createFor(id, { name: unusedName(name, library), definition: { function: name } });
    },
    { onDone: onAdded },
  );
  const actions = (
    <Group gap={6}>
      {suggested && (
        <Button loading={add.isPending} disabled={!library} onClick={() => add.mutate(suggested)}>
          Use {inWords(suggested).toLowerCase()}
        </Button>
      )}
      <Button
        variant="default"
        component={Link}
        to={`/datasets/${id}/evaluators${suggested ? "" : "?edit=judge"}`}
      >
        {suggested ? "Choose another" : "Write a judge"}
      </Button>
    </Group>
  );
  return <Notice action={actions}>Nothing scores the outputs yet. Add an evaluator.</Notice>;
}
