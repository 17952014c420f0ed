import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { inWords } from "../../api/fieldNames";
import { useDataset, useDraftName } from "../../datasets/queries";
import { indented } from "../../shared/json";
import { ErrorNotice } from "../../shared/Notice";
import { TemplateEditor } from "../../shared/TemplateEditor";
import { useDraft } from "../../shared/useDraft";
import { type DraftRequest, notJson, readDraft, requestOf } from "../draft";
import { checkPrompt } from "../usePromptDraft";

/** A request's body, or a list of messages alone. Anthropic's keeps its system text apart. */
function keysIn(text: string) {
  try {
    const value = JSON.parse(text);
    const body = Array.isArray(value) ? { messages: value } : value;
    const { system, messages, tools, tool_choice, response_format }: typeof value = body;
    const opening =
      system && messages?.[0]?.role !== "system" ? [{ role: "system", content: system }] : [];
    return {
      messages: Array.isArray(messages) ? [...opening, ...messages] : messages,
      tools,
      tool_choice,
      response_format,
    };
  } catch (error) {
    throw new Error(notJson(error));
  }
}

interface Props {
  draft: DraftRequest;
  onChange: (draft: DraftRequest) => void;
  onClose: () => void;
}

export function JsonDialog({ draft, onChange, onClose }: Props) {
  const { id } = useDataset();
  const present = Object.entries(readDraft(draft).keys).filter(([, value]) => value);
  const [text = indented(Object.fromEntries(present)), setText] = useDraft<string>(
    useDraftName("prompt as JSON"),
  );
  function discard() {
    setText(undefined);
    onClose();
  }
  const apply = useMutation({
    mutationFn: async () => {
      const { prompt, problems } = await checkPrompt(id, keysIn(text));
      if (prompt) return requestOf(prompt);
      const lines = problems.map(
        ({ field, index, message }) =>
          `${inWords(field)}${index === null ? "" : `, number ${index + 1}`}: ${message}`,
      );
      throw new Error(lines.join("\n"));
    },
    onSuccess: (request) => {
      onChange(request);
      discard();
    },
  });
  return (
    <Modal
      opened
      size={720}
      title="The prompt as JSON"
      closeOnClickOutside={false}
      onClose={onClose}
      // React would carry Ctrl+Enter on to the editor, where it starts a run.
      onKeyDown={(event) => event.key === "Enter" && event.stopPropagation()}
    >
      <Stack gap="sm" className="json-dialog">
        <Text c="dimmed" size="xs">
          Paste the body of a request that your application sends. Its messages, tools, tool_choice
          and response_format are taken; choose the model and its settings in the editor.
        </Text>
        <TemplateEditor json lines={14} label="Request" value={text} onChange={setText} />
        <ErrorNotice error={apply.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={discard}>
            Cancel
          </Button>
          <Button loading={apply.isPending} onClick={() => apply.mutate()}>
            Apply
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
