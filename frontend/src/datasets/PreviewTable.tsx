import { Select, Table, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { optionsOf } from "../shared/useUrl";
import { ROLE_NAMES, type Role, type Roles, roleOf, withRole } from "./roles";

interface Props {
  preview: Api<"ImportPreview">;
  roles?: Roles;
  onRoles?: (roles: Roles) => void;
}

export function PreviewTable({ preview, roles, onRoles }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="scrolls-sideways" style={{ maxHeight: "60vh" }} tabIndex={0}>
      <Table stickyHeader fz="xs">
        <Table.Thead>
          <Table.Tr>
            {preview.columns.map((column) => (
              <Table.Th key={column} miw={170} className="prose">
                {column}
                {roles && (
                  <Select
                    mt={4}
                    maw={200}
                    fw={400}
                    aria-label={`Role of ${column}`}
                    data={optionsOf(ROLE_NAMES)}
                    value={roleOf(roles, column)}
                    onChange={(role) => onRoles?.(withRole(roles, column, role as Role))}
                  />
                )}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {preview.rows.map((row, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row is known only by its place
            <Table.Tr key={place}>
              {preview.columns.map((column, at) => (
                <Table.Td key={column} valign="top">
                  <Text
                    size="xs"
                    lineClamp={3}
                    style={{ overflowWrap: "anywhere" }}
                    miw={Math.min(row[at]?.length ?? 0, 260)}
                  >
                    {row[at]}
                  </Text>
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
