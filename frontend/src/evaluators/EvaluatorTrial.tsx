import { Button, Group, Stack, Text, Textarea, Title } from "@mantine/core";
import { useEffect, useRef, useState } from "react";
import { api, ask, inDataset } from "../api/client";
import { useDataset, useRow } from "../datasets/queries";
import { RowPicker } from "../datasets/RowPicker";
import { useTried } from "../datasets/useTried";
import { useVersions } from "../prompts/queries";
import { Chip } from "../shared/Chip";
import { untagged } from "../shared/files";
import { ErrorNotice } from "../shared/Notice";
import { Stale } from "../shared/Stale";
import { requireComplete, withSettingsNamed } from "./definitions";
import { Grade } from "./Grade";
import type { Definition } from "./queries";
import { usePlugins } from "./queries";

/** Tries an unsaved evaluator on a row's newest output, or on any text typed in its place. */
export function useEvaluatorTrial(definition: Definition) {
  const { id } = useDataset();
  const [position, setPosition] = useState(1);
  const [typed, setTyped] = useState<string>();
  const recent = useVersions()
    .slice(-3)
    .map((version) => version.id);
  const row = useRow(position, recent).data;
  const output =
    typed ??
    row?.versions.flatMap(({ outputs }) => outputs).findLast(({ text }) => text)?.text ??
    "";
  const tried = useTried([definition, position, output], async () =>
    ask(
      api.POST("/api/datasets/{dataset_id}/try-evaluator", {
        params: inDataset(id),
        body: { definition: requireComplete(definition), position, output },
      }),
    ),
  );
  function pick(next: number) {
    setPosition(next);
    setTyped(undefined);
  }
  const error = withSettingsNamed(tried.error, definition, usePlugins().data?.plugins);
  return { ...tried, error, position, pick, row, output, setTyped };
}

export function EvaluatorTrial({ trial }: { trial: ReturnType<typeof useEvaluatorTrial> }) {
  const { roles } = useDataset();
  const { data: grade, status, position, pick, row, output, setTyped } = trial;
  const panel = useRef<HTMLDivElement>(null);
  // On a short screen the answer would arrive below the fold.
  useEffect(() => {
    if (status === "success" || status === "error")
      panel.current?.scrollIntoView({ block: "nearest" });
  }, [status]);
  return (
    <Stack ref={panel} gap="xs" className="panel" p="sm" bg="var(--canvas)">
      <Group gap="xs">
        <Title order={3} flex={1}>
          Try it before saving
        </Title>
        <RowPicker value={position} onChange={pick} />
        <Button variant="default" disabled={!row} loading={trial.isPending} onClick={trial.start}>
          Try this row
        </Button>
      </Group>
      {[...(roles.inputs ?? []), ...(roles.expected ? [roles.expected] : [])].map((column) => (
        <Text key={column} size="xs" lineClamp={2} style={{ overflowWrap: "anywhere" }}>
          <span className="caption">{column} </span>
          {untagged(row?.cells[column] ?? "")}
        </Text>
      ))}
      <Textarea
        label="Output to score"
        placeholder={row && "This row has no output yet. Type one."}
        readOnly={!row}
        autosize
        maxRows={5}
        value={output}
        onChange={(event) => setTyped(event.target.value)}
      />
      <ErrorNotice error={trial.error} />
      {grade && trial.isStale && <Stale />}
      {grade && (
        <Grade grade={grade}>
          {grade.score === null ? (
            <Chip tone="warn">No score</Chip>
          ) : (
            <Chip tone={trial.isStale ? "plain" : grade.score >= 0.5 ? "good" : "bad"}>
              Score {grade.score.toFixed(2)}
              {grade.value !== grade.score && ` (${grade.value} on its own scale)`}
            </Chip>
          )}
        </Grade>
      )}
    </Stack>
  );
}
