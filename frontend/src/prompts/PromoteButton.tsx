import { Button, type ButtonProps, Group, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { useChange } from "../api/cache";
import type { Api } from "../api/client";
import { useDataset } from "../datasets/queries";
import { DialogButton } from "../shared/Dialogs";
import { Loaded } from "../shared/Loaded";
import { ErrorNotice, Notice } from "../shared/Notice";
import { HowToFetch } from "./HowToFetch";
import { usePromoted } from "./queries";

interface Props {
  /** What is promoted, such as "v3". */
  subject: string;
  warning?: string;
  send: (request: Api<"PromotionRequest">) => Promise<Api<"PromotedPrompt">>;
}

const slug = (name: string) =>
  name.toLowerCase().replace(/\W+/g, "-").replace(/^-|-$/g, "").slice(0, 100) || "prompt";

function PromoteForm({ warning, send, promoted }: Props & { promoted: Api<"PromotedPrompt">[] }) {
  const dataset = useDataset();
  const [name, setName] = useState(
    promoted.find((one) => one.dataset_id === dataset.id)?.name ?? slug(dataset.name),
  );
  const holder = promoted.find((one) => one.name === name);
  const replace = holder !== undefined && holder.dataset_id !== dataset.id;
  const valid = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(name);
  const promote = useChange(() => send({ name, replace }), { inline: true });
  if (promote.data) {
    return (
      <Stack gap="sm">
        <Notice tone="good">
          “{promote.data.name}” now serves v{promote.data.version}.
        </Notice>
        <HowToFetch prompt={promote.data} />
      </Stack>
    );
  }
  return (
    <Stack
      component="form"
      gap="sm"
      onSubmit={(event) => {
        event.preventDefault();
        promote.mutate();
      }}
    >
      <Text c="dimmed">
        Your application fetches the prompt by this name, so it gets each promoted version with no
        change to its code.
      </Text>
      {warning && <Notice tone="warn">{warning}</Notice>}
      <TextInput
        label="Name"
        data-autofocus
        autoFocus
        maxLength={100}
        value={name}
        error={!valid && "Use letters, digits, dots, dashes and underscores, with no spaces."}
        onChange={(event) => setName(event.target.value)}
      />
      {holder && !promote.isPending && (
        <Notice tone={replace ? "warn" : "plain"}>
          This name serves v{holder.version}
          {replace && " of another dataset"} now. Promoting replaces that.
        </Notice>
      )}
      <ErrorNotice error={promote.error} />
      <Group justify="flex-end">
        <Button type="submit" disabled={!valid} loading={promote.isPending}>
          {replace ? "Replace and promote" : "Promote"}
        </Button>
      </Group>
    </Stack>
  );
}

/** The name on offer, and what it would replace, depend on the names in use. */
function PromoteDialog(props: Props) {
  return (
    <Loaded query={usePromoted()}>
      {(promoted) => <PromoteForm {...props} promoted={promoted} />}
    </Loaded>
  );
}

export function PromoteButton({ subject, warning, send, ...look }: Props & ButtonProps) {
  const form = () => <PromoteDialog subject={subject} warning={warning} send={send} />;
  return (
    <DialogButton
      {...look}
      aria-label={`Promote ${subject}`}
      title={`Promote ${subject}`}
      width={720}
      content={form}
    >
      Promote
    </DialogButton>
  );
}
