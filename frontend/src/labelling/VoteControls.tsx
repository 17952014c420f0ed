import { Button, Group, Stack, Textarea } from "@mantine/core";
import { getHotkeyHandler, type HotkeyItem } from "@mantine/hooks";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useState } from "react";
import { useDraftName } from "../datasets/queries";
import { useAuthor } from "../labels/author";
import { useDraft } from "../shared/useDraft";
import { KeyButton, KeyCap } from "./KeyButton";
import { ReasonButtons } from "./ReasonButtons";
import type { Answer, Queue } from "./useQueue";

const MOST_KEPT = 50;

export function VoteControls({ queue }: { queue: Queue }) {
  const { current, reasons } = queue;
  const [asking, setAsking] = useState(false);
  // By output, so that a reason is still there after Escape, an undo or a reload.
  const [typed = {}, setTyped] = useDraft<Record<number, string>>(
    useDraftName(`reasons:${useAuthor()}`),
  );
  const why = current ? (typed[current.output_id] ?? current.note) : "";

  function type(id: number, text: string) {
    const others = Object.entries(typed).filter(([other]) => other !== String(id));
    setTyped({ ...Object.fromEntries(others.slice(-MOST_KEPT)), [id]: text });
  }
  function answer(given: Answer) {
    setAsking(false);
    queue.answer(given);
  }
  function reject(reason: string) {
    const note = reason.trim();
    if (note) reasons.add(note);
    answer({ thumb: "down", note });
  }
  const fieldKeys = getHotkeyHandler([
    ["Enter", () => reject(why)],
    ["Escape", () => setAsking(false)],
    ...reasons.keys.flatMap((reason, place): HotkeyItem[] =>
      reason ? [[`alt+Digit${place + 1}`, () => reject(reason), { usePhysicalKeys: true }]] : [],
    ),
  ]);

  return (
    <Stack gap="xs" className="controls">
      {asking && current ? (
        <Group gap="xs" align="flex-end" className="answers">
          <Textarea
            size="sm"
            aria-label="Why?"
            placeholder="Why is it bad? Optional, but judges and the optimizer learn from it."
            autosize
            autoFocus
            maxRows={6}
            maxLength={20_000}
            value={why}
            onFocus={({ target }) => target.setSelectionRange(why.length, why.length)}
            onChange={({ target }) => type(current.output_id, target.value)}
            // Enter also ends the composing of a word in Japanese, Chinese or Korean.
            onKeyDown={(event) => event.nativeEvent.isComposing || fieldKeys(event)}
          />
          <Button
            size="sm"
            color="red.9"
            rightSection={<KeyCap>Enter</KeyCap>}
            onClick={() => reject(why)}
          >
            Save as bad
          </Button>
          <Button
            size="sm"
            variant="default"
            rightSection={<KeyCap>Esc</KeyCap>}
            onClick={() => setAsking(false)}
          >
            Back
          </Button>
        </Group>
      ) : (
        <Group gap="xs" className="answers">
          <KeyButton
            hotkey="G"
            variant="filled"
            leftSection={<ThumbsUp />}
            disabled={!current}
            onPress={() => answer({ thumb: "up", note: current?.note || undefined })}
          >
            Good
          </KeyButton>
          <KeyButton
            hotkey="B"
            variant="filled"
            color="red.9"
            leftSection={<ThumbsDown />}
            disabled={!current}
            onPress={() => setAsking(true)}
          >
            Bad
          </KeyButton>
          <KeyButton hotkey="S" ml="auto" disabled={!current} onPress={() => answer("skip")}>
            Skip
          </KeyButton>
          <KeyButton hotkey="U" disabled={!queue.answered.length} onPress={queue.undo}>
            Undo
          </KeyButton>
        </Group>
      )}
      {current && <ReasonButtons reasons={reasons} isTyping={asking} onChoose={reject} />}
    </Stack>
  );
}
