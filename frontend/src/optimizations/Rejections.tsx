import { Stack, Text } from "@mantine/core";
import { inScreenWords } from "../api/fieldNames";
import { Empty } from "../shared/Empty";
import { Fold } from "../shared/Fold";
import { TextBlock } from "../shared/TextBlock";
import { EDITS } from "./candidates";
import type { Run } from "./queries";

export function Rejections({ run }: { run: Run }) {
  if (!run.rejections.length) {
    return (
      <Empty
        title="No proposal was rejected"
        text="One that is cut off, too long, or loses a column or a locked passage would be listed here, with the reason."
      />
    );
  }
  return (
    <Stack gap="xs">
      {run.rejections.map(({ round, edit, reason, reply }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows at its end
        <div key={place}>
          <Text size="xs" className="prose">
            <span className="caption">
              Round {round} · {EDITS[edit]} ·{" "}
            </span>
            {inScreenWords(reason)}
          </Text>
          {reply && (
            <Fold label="The reply">
              <TextBlock label="As received" mono>
                {reply}
              </TextBlock>
            </Fold>
          )}
        </div>
      ))}
    </Stack>
  );
}
