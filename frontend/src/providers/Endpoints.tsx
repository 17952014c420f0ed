import { Button, Group, Select, Stack, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { Chip } from "../shared/Chip";
import { Confirm } from "../shared/Confirm";
import { ErrorNotice } from "../shared/Notice";
import { useDraft } from "../shared/useDraft";
import { TestResult, useConnectionTest } from "./ConnectionTest";
import { forgetModelChoices } from "./queries";

export function EndpointRow({
  endpoint: { base_url, has_key, used_by },
}: {
  endpoint: Api<"EndpointView">;
}) {
  const params = { query: { base_url } };
  const models = useQuery({
    queryKey: ["models", base_url],
    queryFn: () => ask(api.GET("/api/endpoints/models", { params })),
    meta: { costly: true },
  });
  const [chosen, choose] = useState<string | null>(null);
  const name = chosen ?? models.data?.[0];
  const test = useConnectionTest();
  const [removing, setRemoving] = useState(false);
  async function remove() {
    await ask(api.DELETE("/api/endpoints", { params: { query: { base_url, confirm: true } } }));
    forgetModelChoices();
  }
  const consequences = [
    `${base_url} will leave the lists of models.`,
    used_by && `It is used by ${used_by}.`,
    has_key && "Its key will be deleted, so calls to it will fail until you enter that again.",
  ];
  return (
    <Stack gap={6} role="group" aria-label={base_url}>
      <Group gap="xs">
        <Text flex="1 1 220px" className="mono prose">
          {base_url}
        </Text>
        {has_key && <Chip tone="good">Key saved</Chip>}
        <Select
          aria-label="Model to test"
          placeholder="No models listed"
          w={240}
          data={[...new Set(models.data)]}
          value={name ?? null}
          onChange={(next) => {
            choose(next);
            test.reset();
          }}
        />
        <Button
          variant="default"
          loading={test.isPending || models.isLoading}
          onClick={() => (name ? test.mutate({ name, base_url }) : models.refetch())}
        >
          Test
        </Button>
        <Button variant="default" onClick={() => setRemoving(true)}>
          Remove
        </Button>
      </Group>
      <ErrorNotice error={models.error} />
      <TestResult test={test} />
      {removing && (
        <Confirm
          title="Remove this server?"
          text={consequences.filter(Boolean).join(" ")}
          verb="Remove server"
          action={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </Stack>
  );
}

export function NewEndpoint() {
  const [base_url = "", setAddress] = useDraft<string>("endpoint");
  const [key, setKey] = useState("");
  const save = useChange(
    () => ask(api.PUT("/api/endpoints", { body: { base_url, key: key || null } })),
    {
      inline: true,
      onDone: () => {
        setAddress(undefined);
        setKey("");
        forgetModelChoices();
      },
    },
  );
  return (
    <Stack
      component="form"
      gap={6}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Group gap="xs" align="flex-end">
        <TextInput
          flex="2 1 280px"
          label="Base URL"
          placeholder="http://localhost:11434/v1"
          value={base_url}
          onChange={(event) => setAddress(event.target.value)}
        />
        <TextInput
          flex="1 1 160px"
          label="Key, if it needs one"
          type="password"
          autoComplete="off"
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
        <Button type="submit" disabled={!base_url} loading={save.isPending}>
          Add server
        </Button>
      </Group>
      <ErrorNotice error={save.error} />
    </Stack>
  );
}
