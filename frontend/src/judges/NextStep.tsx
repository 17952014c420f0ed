import { Button, Group } from "@mantine/core";
import { Link } from "react-router";
import { useDataset } from "../datasets/queries";
import { useVersions } from "../prompts/queries";
import { useSummaries } from "../runs/queries";
import { useScoreOutputs } from "../runs/RunButton";
import { count } from "../shared/format";
import { Notice } from "../shared/Notice";

/** What a judge that has just been drafted or adopted is for. */
export function NextStep() {
  const { id } = useDataset();
  const versions = useVersions();
  const newest = versions.slice(-1).map((version) => version.id);
  const waiting = useSummaries({ versions: newest }).data?.filter((own) => own.unscored) ?? [];
  const unscored = waiting.reduce((sum, own) => sum + own.unscored, 0);
  const score = useScoreOutputs();
  const hasPrompt = versions.some((version) => !version.output_column);
  const actions = (
    <Group gap={6} flex="none">
      {unscored > 0 && (
        <Button variant="default" loading={score.isPending} onClick={() => score.mutate(waiting)}>
          Score {count(unscored, "output")}
        </Button>
      )}
      <Button component={Link} to={`/datasets/${id}${hasPrompt ? "/optimize" : ""}`}>
        {hasPrompt ? "Optimize with this judge" : "Write a prompt"}
      </Button>
    </Group>
  );
  return (
    <Notice tone="good" action={actions}>
      The judge is in use. Next, {unscored > 0 && "let it score the other outputs, or "}
      {hasPrompt ? "optimize a prompt against it." : "write a prompt for it to score."}
    </Notice>
  );
}
