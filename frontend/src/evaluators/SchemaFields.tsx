import { Checkbox, Select, TagsInput, Textarea } from "@mantine/core";
import { useState } from "react";
import { inWords } from "../api/fieldNames";
import { useFault } from "../shared/Faults";
import { NumberField } from "../shared/NumberField";

/** As much of JSON Schema as Pydantic writes for a plugin's Config. */
interface Schema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  items?: Schema;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  $ref?: string;
  $defs?: Record<string, Schema>;
}

/** Follows a reference, and reads "X or null" as X, which an empty field leaves out. */
function simplified(field: Schema, root: Schema): Schema {
  const kinds = field.anyOf?.filter(({ type }) => type !== "null");
  const inner = kinds?.length === 1 ? { ...kinds[0], ...field } : field;
  return { ...root.$defs?.[inner.$ref?.split("/").at(-1) ?? ""], ...inner };
}

interface FieldProps {
  schema: Schema;
  label: string;
  required: boolean;
  error?: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

function JsonField({ schema, value, onChange, error, ...shared }: FieldProps) {
  const [invalid, setInvalid] = useState(false);
  function read(text: string) {
    try {
      onChange(text.trim() ? JSON.parse(text) : undefined);
      setInvalid(false);
    } catch {
      onChange(text); // the server refuses it by name, unless the setting takes text too
      setInvalid(true);
    }
  }
  return (
    <Textarea
      {...shared}
      description={schema.description}
      placeholder="JSON"
      autosize
      error={invalid ? "This is not valid JSON." : error}
      defaultValue={JSON.stringify(value ?? schema.default)}
      onChange={(event) => read(event.target.value)}
    />
  );
}

function Field({ name, ...props }: FieldProps & { name: string }) {
  const error = useFault(`config.${name}`);
  const { schema, label, required, onChange } = props;
  const value = props.value ?? schema.default;
  const shared = { label, error, withAsterisk: required, description: schema.description };
  const { enum: choices, type } = schema;
  if (choices) {
    return (
      <Select
        {...shared}
        data={choices.map(String)}
        value={value == null ? null : String(value)}
        onChange={(text) => onChange(choices.find((choice) => String(choice) === text))}
      />
    );
  }
  if (type === "boolean") {
    return (
      <Checkbox
        label={label}
        description={schema.description}
        checked={value === true}
        onChange={(event) => onChange(event.target.checked)}
      />
    );
  }
  if (type === "number" || type === "integer") {
    return (
      <NumberField
        {...shared}
        allowDecimal={type === "number"}
        value={value as number | undefined}
        onChange={onChange}
      />
    );
  }
  if (type === "string") {
    return (
      <Textarea
        {...shared}
        autosize
        maxRows={8}
        value={String(value ?? "")}
        onChange={(event) => onChange(event.target.value)}
      />
    );
  }
  if (type === "array" && schema.items?.type === "string") {
    return (
      <TagsInput
        {...shared}
        placeholder="Type one and press Enter"
        splitChars={[]}
        value={(value as string[] | null) ?? []}
        onChange={onChange}
      />
    );
  }
  return <JsonField {...props} error={error} />;
}

interface Props {
  schema: Schema;
  value: Record<string, unknown>;
  onChange: (value: Record<string, unknown>) => void;
}

export function SchemaFields({ schema, value, onChange }: Props) {
  return Object.entries(schema.properties ?? {}).map(([key, field]) => (
    <Field
      key={key}
      name={key}
      schema={simplified(field, schema)}
      label={field.title ?? inWords(key)}
      required={schema.required?.includes(key) ?? false}
      value={value[key]}
      onChange={(next) => onChange({ ...value, [key]: next })}
    />
  ));
}
