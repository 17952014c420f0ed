import { Button, Group } from "@mantine/core";
import { whole } from "./format";

interface Props {
  page: number;
  size: number;
  total: number;
  onChange: (page: number) => void;
}

/** Steps through a list, if it is longer than one page. Pages count from 1. */
export function Pager({ page, size, total, onChange }: Props) {
  if (page === 1 && total <= size) return null;
  const last = Math.max(Math.ceil(total / size), 1);
  return (
    <Group gap="xs" justify="flex-end">
      <span className="caption">
        Page {whole(page)} of {whole(last)}
      </span>
      <Button
        variant="default"
        disabled={page === 1}
        onClick={() => onChange(Math.min(page - 1, last))}
      >
        Previous
      </Button>
      <Button variant="default" disabled={page >= last} onClick={() => onChange(page + 1)}>
        Next
      </Button>
    </Group>
  );
}
