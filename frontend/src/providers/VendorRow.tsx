import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { useChange } from "../api/cache";
import { type Api, api, ask } from "../api/client";
import { Chip } from "../shared/Chip";
import { Confirm } from "../shared/Confirm";
import { ErrorNotice } from "../shared/Notice";
import { TestResult, useConnectionTest } from "./ConnectionTest";
import { forgetModelChoices } from "./queries";

const ROUTE = "/api/providers/{provider_id}/key";

export function VendorRow({ vendor }: { vendor: Api<"VendorView"> }) {
  const [key, setKey] = useState("");
  const params = { path: { provider_id: vendor.id } };
  const test = useConnectionTest();
  function onDone() {
    setKey("");
    test.reset();
    forgetModelChoices();
  }
  const save = useChange(() => ask(api.PUT(ROUTE, { params, body: { key } })), {
    onDone,
    inline: true,
  });
  const [removing, setRemoving] = useState(false);
  const { key_source: source, test_model: name } = vendor;
  return (
    <Stack
      component="form"
      aria-label={vendor.label}
      gap={6}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <Group gap="xs">
        <Text w={140} fw={500}>
          {vendor.label}
        </Text>
        <Group w={150}>
          <Chip tone={source ? "good" : "plain"}>
            {source === "environment" ? "Key in environment" : source ? "Key saved" : "No key"}
          </Chip>
        </Group>
        <TextInput
          flex="1 1 200px"
          type="password"
          required
          autoComplete="off"
          aria-label={`${vendor.label} key`}
          placeholder={
            source ? "Paste a key to replace it" : `Paste a key, or set ${vendor.key_env}`
          }
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
        <Group gap="xs">
          {(key || !source) && (
            <Button type="submit" variant={key ? "filled" : "default"} loading={save.isPending}>
              Save
            </Button>
          )}
          {source && name && !key && (
            <Button
              variant="default"
              loading={test.isPending}
              onClick={() => test.mutate({ name })}
            >
              Test
            </Button>
          )}
          {source && source !== "environment" && (
            <Button variant="default" onClick={() => setRemoving(true)}>
              Remove
            </Button>
          )}
        </Group>
      </Group>
      <ErrorNotice error={save.error} />
      <TestResult test={test} />
      {removing && (
        <Confirm
          title={`Remove the key for ${vendor.label}?`}
          text={`Its models will stop working until you enter a key again, or set ${vendor.key_env}.`}
          verb="Remove key"
          action={() => ask(api.DELETE(ROUTE, { params })).then(onDone)}
          onClose={() => setRemoving(false)}
        />
      )}
    </Stack>
  );
}
