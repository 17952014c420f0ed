import { NumberField } from "../shared/NumberField";
import { useDataset } from "./queries";

export function RowPicker({
  value,
  onChange,
}: {
  value: number;
  onChange: (position: number) => void;
}) {
  const { row_count } = useDataset();
  return (
    <NumberField
      aria-label="Row number"
      leftSection={<span className="caption">Row</span>}
      leftSectionWidth={38}
      w={112}
      hideControls={false}
      allowDecimal={false}
      min={1}
      max={row_count}
      value={value}
      onChange={(position) => position && position > 0 && onChange(Math.min(position, row_count))}
    />
  );
}
