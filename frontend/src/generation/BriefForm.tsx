import { Button, Checkbox, FileButton, Group, Loader, TagsInput, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Paperclip, Sparkles, X } from "lucide-react";
import { ModelPicker } from "../providers/ModelPicker";
import { type Model, sendable } from "../providers/queries";
import { Faults } from "../shared/Faults";
import { count, whole } from "../shared/format";
import { ErrorNotice } from "../shared/Notice";
import { NumberField } from "../shared/NumberField";
import { Panel } from "../shared/Page";
import { Warnings } from "../shared/Warnings";
import { type Cases, MOST_CASES } from "./cases";

export interface Brief {
  task: string;
  prompt: string;
  files: Record<string, string>;
  count?: number;
  model: Model;
  inputs: string[];
  expected: boolean;
  conversations: boolean;
}

export const promptsOf = ({ prompt, files }: Brief) =>
  [prompt, ...Object.values(files)].filter((text) => text.trim());

const USUAL_COUNT = 20;
const LARGEST_FILE = 1_000_000;

async function readPrompt(file: File) {
  if (file.size > LARGEST_FILE)
    throw new Error(`${file.name} is over 1 MB, too long for a prompt.`);
  const text = await file.text();
  if (text.includes("\0")) throw new Error(`${file.name} is not text. Save it as UTF-8 text.`);
  return [file.name, text] as const;
}

interface Props {
  brief: Brief;
  onChange: (change: Partial<Brief>) => void;
}

function PromptFiles({ brief: { files }, onChange }: Props) {
  const read = useMutation({
    mutationFn: (chosen: File[]) => Promise.all(chosen.map(readPrompt)),
    onSuccess: (texts) => onChange({ files: { ...files, ...Object.fromEntries(texts) } }),
  });
  const drop = (name: string) =>
    onChange({ files: Object.fromEntries(Object.entries(files).filter(([key]) => key !== name)) });
  return (
    <>
      <Group gap={4} mt={-6}>
        {/* A new input each time, or choosing the same file again would do nothing. */}
        <FileButton key={read.submittedAt} multiple onChange={read.mutate}>
          {(props) => (
            <Button
              {...props}
              variant="subtle"
              size="compact-xs"
              h={24}
              leftSection={<Paperclip />}
            >
              Add prompts from files
            </Button>
          )}
        </FileButton>
        {Object.keys(files).map((name) => (
          <button
            key={name}
            type="button"
            className="chip"
            data-tone="plain"
            aria-label={`Remove ${name}`}
            onClick={() => drop(name)}
          >
            <span>{name}</span>
            <X />
          </button>
        ))}
      </Group>
      <ErrorNotice error={read.error} />
    </>
  );
}

function ShapeFields({ brief, onChange }: Props) {
  return (
    <>
      <TagsInput
        label="Input columns"
        description="By default, the prompt's {{variables}}."
        value={brief.inputs}
        onChange={(inputs) => onChange({ inputs })}
      />
      <Checkbox
        label="Write an expected answer for each"
        checked={brief.expected}
        onChange={(event) => onChange({ expected: event.target.checked })}
      />
      <Checkbox
        label="Conversations of several turns"
        checked={brief.conversations}
        onChange={(event) => onChange({ conversations: event.target.checked })}
      />
    </>
  );
}

export function BriefForm({
  cases,
  datasetId,
  ...props
}: Props & { cases: Cases; datasetId?: number }) {
  const { brief, onChange } = props;
  const { write } = cases;
  const first = cases.entries[0]?.written;
  const prompts = promptsOf(brief);
  const wanted = brief.count || USUAL_COUNT;
  const lacking =
    (!brief.task.trim() && !prompts.length && "Describe the task, or give a prompt.") ||
    (!brief.model.name && "Choose a model.");
  const start = () =>
    write.start({
      model: sendable(brief.model),
      task: brief.task,
      prompts,
      count: wanted,
      dataset_id: datasetId,
      inputs: first && !datasetId ? Object.keys(first.inputs) : brief.inputs,
      expected: brief.expected,
      conversations: brief.conversations,
    });
  return (
    <Panel title="What to test">
      <Textarea
        label="Task"
        placeholder="Answer customers of an online bookshop about orders and returns."
        autosize
        minRows={3}
        maxRows={8}
        value={brief.task}
        onChange={(event) => onChange({ task: event.target.value })}
      />
      <Textarea
        label="Prompt"
        placeholder="The prompt to be tested, if you have one"
        autosize
        minRows={2}
        maxRows={6}
        value={brief.prompt}
        onChange={(event) => onChange({ prompt: event.target.value })}
      />
      <PromptFiles {...props} />
      {/* More cases must have the columns of those that are there. */}
      {!datasetId && !first && <ShapeFields {...props} />}
      <Faults of={write.error}>
        <ModelPicker
          label="Model that writes the cases"
          value={brief.model}
          onChange={(model) => onChange({ model })}
        />
      </Faults>
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <NumberField
          label="How many"
          placeholder={String(USUAL_COUNT)}
          w={90}
          min={1}
          max={MOST_CASES}
          allowDecimal={false}
          value={brief.count}
          onChange={(next) => onChange({ count: next && Math.min(next, MOST_CASES) })}
        />
        {write.isPending ? (
          <Button
            flex={1}
            variant="default"
            leftSection={<Loader size={14} />}
            onClick={cases.stop}
          >
            Stop
          </Button>
        ) : (
          <Button
            flex={1}
            variant={first ? "default" : "filled"}
            leftSection={<Sparkles />}
            disabled={Boolean(lacking)}
            onClick={start}
          >
            Write {count(wanted, first ? "more case" : "case")}
          </Button>
        )}
      </Group>
      <span className="caption" role="status">
        {write.isPending
          ? `${whole(cases.done)} of ${whole(write.input?.request.count)} written. Keep this tab open: a local model takes minutes.`
          : lacking}
      </span>
      <ErrorNotice error={write.error} />
      <Warnings of={write.result} />
    </Panel>
  );
}
