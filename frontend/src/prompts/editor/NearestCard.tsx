import { Stack } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { Fold } from "../../shared/Fold";
import { count } from "../../shared/format";
import { IconButton } from "../../shared/IconButton";
import { NumberField } from "../../shared/NumberField";
import { TextBlock } from "../../shared/TextBlock";
import { type Nearest, solvedText } from "../keys";
import { Card } from "./Card";

interface Props {
  nearest: Nearest;
  onChange: (nearest?: Nearest) => void;
}

/** The worked examples that are chosen for each row. Their texts are edited as JSON. */
export function NearestCard({ nearest, onChange }: Props) {
  return (
    <Card
      id="nearest"
      label="Nearest examples"
      head={
        <>
          <b>Nearest examples</b>
          <span className="caption">Chosen for each row</span>
        </>
      }
      actions={
        <IconButton size={22} label="Remove the nearest examples" onClick={() => onChange()}>
          <Trash2 />
        </IconButton>
      }
    >
      <Stack gap={4} p={8} pb={2}>
        <NumberField
          label="Examples sent with a row"
          description="Those whose wording is most like the row's."
          min={1}
          max={50}
          allowDecimal={false}
          value={nearest.count}
          onChange={(sent) => sent && onChange({ ...nearest, count: sent })}
        />
        <Fold label={`${count(nearest.examples.length, "example")} to choose from`}>
          <TextBlock label="Inputs and their answers">{solvedText(nearest)}</TextBlock>
        </Fold>
      </Stack>
    </Card>
  );
}
