import { NumberField } from "../shared/NumberField";

interface Props {
  description: string;
  placeholder: string;
  /** From 0 to 1, as the server takes it. People type points. */
  value: number | null | undefined;
  onChange: (margin: number | undefined) => void;
}

export function MarginField({ value, onChange, ...words }: Props) {
  return (
    <NumberField
      {...words}
      field="margin"
      max={50}
      clampBehavior="strict"
      decimalScale={1}
      allowNegative={false}
      value={value && Number((100 * value).toFixed(1))}
      onChange={(points) => onChange(points ? Number((points / 100).toFixed(3)) : undefined)}
    />
  );
}
