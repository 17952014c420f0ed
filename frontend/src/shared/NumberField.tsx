import { NumberInput, type NumberInputProps } from "@mantine/core";
import { useState } from "react";
import { fieldName } from "../api/fieldNames";
import { useFault } from "./Faults";

interface Props extends Omit<NumberInputProps, "value" | "onChange"> {
  /** Its key in the request, which gives it its label and finds its fault. */
  field?: string;
  value: number | null | undefined;
  /** Undefined when the field is empty. */
  onChange: (value: number | undefined) => void;
}

/** Keeps half-typed text such as "0." on show, while its owner sees only numbers. */
export function NumberField({ field, value, onChange, onBlur, ...props }: Props) {
  const [typed, setTyped] = useState<string | number>();
  const fault = useFault(field);
  return (
    <NumberInput
      label={field && !props["aria-label"] && fieldName(field)}
      error={fault}
      {...props}
      value={typed ?? value ?? ""}
      onValueChange={({ value: text, floatValue }, { source }) => {
        if (source === "prop") return;
        setTyped(text);
        onChange(floatValue);
      }}
      onBlur={(event) => {
        setTyped(undefined);
        onBlur?.(event);
      }}
    />
  );
}
