import { Button, Group, Stack, Title } from "@mantine/core";
import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, ask, inDataset } from "../api/client";
import { useDataset } from "../datasets/queries";
import { RowPicker } from "../datasets/RowPicker";
import { type PromptDraft, readDraft } from "../prompts/draft";
import { keysOf, type PromptKeys } from "../prompts/keys";
import { TrialResult, useTrial } from "../runs/Trial";
import { Messages } from "../shared/Chat";
import { ErrorNotice } from "../shared/Notice";

/** The server renders the preview, so it is what a run would send. */
function useRendered(prompt: PromptKeys | null | undefined, position: number) {
  const { id } = useDataset();
  const body = prompt && { ...keysOf(prompt), position };
  return useQuery({
    queryKey: ["render", id, body],
    queryFn: body
      ? () => ask(api.POST("/api/datasets/{dataset_id}/render", { params: inDataset(id), body }))
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { costly: true },
  });
}

interface Props {
  draft: PromptDraft;
  /** The draft as the server last found it sound. */
  checked?: PromptKeys | null;
  position: number;
  onPosition: (position: number) => void;
}

export function PromptPreview({ draft, checked, position, onPosition }: Props) {
  const rendered = useRendered(checked, position);
  const { keys, problems } = readDraft(draft);
  const trial = useTrial({ ...keys, model: draft.model, position });
  const result = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (trial.status !== "idle") result.current?.scrollIntoView({ block: "nearest" });
  }, [trial.status]);

  return (
    <Stack gap="xs" pt="sm" style={{ borderTop: "1px solid var(--line)" }}>
      <Group gap="xs" wrap="nowrap">
        <Title order={2} flex={1}>
          Preview
        </Title>
        <RowPicker value={position} onChange={onPosition} />
        <Button
          variant="default"
          disabled={problems.length > 0}
          loading={trial.isPending}
          onClick={trial.start}
        >
          Try this row
        </Button>
      </Group>
      <div ref={result} hidden={!trial.data && !trial.error && !trial.isPending}>
        <TrialResult trial={trial} model={draft.model} />
      </div>
      <ErrorNotice error={rendered.error} />
      {checked && rendered.data && <Messages messages={rendered.data} />}
    </Stack>
  );
}
