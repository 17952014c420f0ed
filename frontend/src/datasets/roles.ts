import type { Api } from "../api/client";

export type Roles = Api<"Roles">;

export const ROLE_NAMES = {
  input: "Input",
  conversation: "Input: a conversation's turns",
  expected: "Expected answer",
  category: "Category",
  split: "Split (train or test)",
  output: "Existing output",
  label: "Label on that output",
  none: "No role",
};

export type Role = keyof typeof ROLE_NAMES;

const SINGLE = ["conversation", "expected", "category", "split", "output", "label"] as const;

export function roleOf(roles: Roles, column: string): Role {
  return (
    SINGLE.find((role) => roles[role] === column) ??
    (roles.inputs?.includes(column) ? "input" : "none")
  );
}

export function withRole(roles: Roles, column: string, role: Role): Roles {
  const inputs = (roles.inputs ?? []).filter((name) => name !== column);
  const isInput = role === "input" || role === "conversation";
  const next: Roles = { ...roles, inputs: isInput ? [...inputs, column] : inputs };
  for (const single of SINGLE) {
    if (single === role) next[single] = column;
    else if (next[single] === column) next[single] = null;
  }
  return next;
}
