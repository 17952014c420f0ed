import { Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

interface Props {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ title, about, actions, order }: Omit<Props, "children"> & { order: 1 | 2 }) {
  return (
    <div className="heading">
      <div>
        <Title order={order} className="prose">
          {title}
        </Title>
        {about && (
          <Text c="dimmed" size={order === 1 ? "md" : "xs"}>
            {about}
          </Text>
        )}
      </div>
      {actions && <Group gap="xs">{actions}</Group>}
    </div>
  );
}

export function Page({ width = 1080, children, ...heading }: Props & { width?: number }) {
  useDocumentTitle(`${heading.title} · Promptgrove`);
  return (
    <div className="page">
      <Stack maw={width} mx="auto">
        <Heading order={1} {...heading} />
        {children}
      </Stack>
    </div>
  );
}

export function Panel({ children, ...heading }: Props) {
  return (
    <Stack component="section" aria-label={heading.title} className="panel" gap="sm">
      <Heading order={2} {...heading} />
      {children}
    </Stack>
  );
}
