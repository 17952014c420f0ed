import { Table, VisuallyHidden } from "@mantine/core";

/** `actions` adds a last column for each row's buttons. */
export function TableHead({ names, actions }: { names: string[]; actions?: boolean }) {
  return (
    <Table.Thead>
      <Table.Tr style={{ whiteSpace: "nowrap" }}>
        {names.map((name) => (
          <Table.Th key={name}>{name}</Table.Th>
        ))}
        {actions && (
          <Table.Th w={48}>
            <VisuallyHidden>Actions</VisuallyHidden>
          </Table.Th>
        )}
      </Table.Tr>
    </Table.Thead>
  );
}
