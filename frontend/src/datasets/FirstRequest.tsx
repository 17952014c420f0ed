import { Stack, Text, Title } from "@mantine/core";
import { Messages } from "../shared/Chat";
import { ErrorNotice } from "../shared/Notice";
import { TextBlock } from "../shared/TextBlock";
import { Warnings } from "../shared/Warnings";
import type { usePreview } from "./upload";

/** What these roles would send for row 1, beside its answer, so that a leak is plain to see. */
export function FirstRequest({ query }: { query: ReturnType<typeof usePreview> }) {
  const look = query.data?.first_look;
  const tools = look?.starter.tools as { function: { name: string } }[] | null | undefined;
  return (
    <Stack component="section" aria-label="The first request" aria-busy={query.isFetching} gap="xs">
      <div>
        <Title order={3}>The first request</Title>
        <Text c="dimmed" size="xs">
          What a first prompt sends for row 1. It should not give the answer away.
        </Text>
      </div>
      <ErrorNotice error={query.error} />
      <Warnings of={look?.warnings} />
      {look && <Messages messages={look.request} />}
      {tools && (
        <TextBlock label="Tools">{tools.map((tool) => tool.function.name).join(", ")}</TextBlock>
      )}
      {look?.expected && <TextBlock label="Expected answer, not sent">{look.expected}</TextBlock>}
      {look && (
        <Text c="dimmed" size="xs" className="prose">
          {look.guesses.join(" ")}
        </Text>
      )}
    </Stack>
  );
}
