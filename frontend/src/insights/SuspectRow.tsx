import { Anchor, Button, Group, Select, Stack } from "@mantine/core";
import { ArrowRight, Check } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link } from "react-router";
import { KeyButton } from "../labelling/KeyButton";
import { Chip } from "../shared/Chip";
import { untagged } from "../shared/files";
import { type Suspect, useRowsLink } from "./queries";

interface Props {
  suspect: Suspect;
  labels: string[];
  /** The answer that a person has settled on. */
  ruled?: string;
  current: boolean;
  onChoose: () => void;
  onRule: (answer: string) => void;
  onUndo: () => void;
}

export function SuspectRow({ suspect, labels, ruled, current, onChoose, onRule, onUndo }: Props) {
  const { position, input, expected, likely, doubt, reason, similar } = suspect;
  const link = useRowsLink(undefined);
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) item.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  const open = current && ruled === undefined;
  return (
    <li ref={item} className="suspect" aria-current={current} aria-label={`Row ${position}`}>
      <Stack gap={4} align="flex-start">
        <Anchor component={Link} to={link({ row: position, open: 1 })} size="xs">
          Row {position}
        </Anchor>
        {suspect.is_test && <Chip title="A verdict says when its rows were edited">Test row</Chip>}
      </Stack>
      <Stack gap={4} miw={0}>
        <button type="button" className="prose" aria-expanded={open} onClick={onChoose}>
          {untagged(input)}
        </button>
        <Group gap={6}>
          <Chip tone={ruled === expected ? "good" : "bad"} title={expected}>
            {expected}
          </Chip>
          {ruled !== expected && (
            <>
              <ArrowRight aria-label="should be" />
              <Chip tone="good" title={ruled ?? likely}>
                {ruled ?? likely}
              </Chip>
            </>
          )}
        </Group>
        {ruled === undefined && <span className="caption prose">{reason}</span>}
        {open &&
          similar.map((other) => (
            <div key={other.position} className="similar caption prose">
              Row {other.position}: {untagged(other.input)}
            </div>
          ))}
        {open && (
          <Group gap="xs" mt={4}>
            <KeyButton hotkey="F" size="xs" variant="filled" onPress={() => onRule(likely)}>
              Fix
            </KeyButton>
            <KeyButton hotkey="K" size="xs" onPress={() => onRule(expected)}>
              Keep
            </KeyButton>
            {labels.length > 2 && (
              <Select
                aria-label="Another answer"
                placeholder="Another answer"
                searchable
                w={240}
                data={labels}
                onChange={(label) => label && onRule(label)}
              />
            )}
          </Group>
        )}
      </Stack>
      {ruled === undefined ? (
        <Chip tone={doubt >= 0.9 ? "warn" : "plain"}>
          {doubt >= 0.9 ? "Very likely wrong" : doubt >= 0.7 ? "Likely wrong" : "Perhaps wrong"}
        </Chip>
      ) : (
        <Group gap={4} wrap="nowrap">
          <Chip tone="good" icon={<Check />}>
            {ruled === expected ? "Kept" : "Fixed"}
          </Chip>
          <Button variant="subtle" size="compact-xs" h={24} onClick={onUndo}>
            Undo
          </Button>
        </Group>
      )}
    </li>
  );
}
