// Writes src/api/schema.ts from the server's OpenAPI schema.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const program =
  "import json; from promptgrove.app import create_app; print(json.dumps(create_app().openapi()))";
const schema = execFileSync("../.venv/bin/python", ["-c", program], { maxBuffer: 2 ** 26 });
// openapi-fetch widens the tuples of a reply to arrays, so they are arrays everywhere.
const withoutTuples = (_key, node) =>
  node?.prefixItems
    ? { ...node, prefixItems: undefined, items: { anyOf: node.prefixItems } }
    : node;
// A request may leave out a key that has a default.
const types = await openapiTS(JSON.parse(schema, withoutTuples), { defaultNonNullable: false });
writeFileSync(
  "src/api/schema.ts",
  `// Made by \`make client\`. Do not edit.\n${astToString(types)}`,
);
