import { NumberInput, type NumberInputProps } from "@mantine/core";
import { useState } from "react";

interface Props extends Omit<NumberInputProps, "value" | "onChange"> {
  value: number | null | undefined;
  /** Undefined when the field is empty. */
  onChange: (value: number | undefined) => void;
}

/** Keeps half-typed text such as "0." on show, while its owner sees only numbers. */
export function NumberField({ value, onChange, onBlur, ...props }: Props) {
  const [typed, setTyped] = useState<string | number>();
  return (
    <NumberInput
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
