import { SimpleGrid } from "@mantine/core";
import { NumberField } from "./NumberField";

/** For each key, what holds while its field is empty. */
type Defaults<T> = { [Key in keyof T]?: string };

interface Props<T> {
  fields: Defaults<T>;
  /** The key of `value` in the request, unless its own keys stand at the top. */
  within?: string;
  cols?: number;
  value: T;
  onChange: (value: T) => void;
}

export function Numbers<T extends object>({ fields, within, cols = 3, value, onChange }: Props<T>) {
  return (
    <SimpleGrid cols={{ base: 2, xs: cols }} spacing="xs">
      {(Object.keys(fields) as (keyof T & string)[]).map((key) => (
        <NumberField
          key={key}
          field={within ? `${within}.${key}` : key}
          placeholder={fields[key]}
          allowNegative={false}
          value={value[key] as number | undefined}
          onChange={(number) => onChange({ ...value, [key]: number })}
        />
      ))}
    </SimpleGrid>
  );
}

export const SPEND_CAPS = { max_cost: "No cap", max_tokens: "No cap" };
export const SEARCH_CAPS = {
  ...SPEND_CAPS,
  max_rounds: "No cap",
  max_reflections: "From the budget",
};
