import { Checkbox, Group, Select, SimpleGrid, Stack, Textarea, TextInput } from "@mantine/core";
import { oneOf, optionsOf } from "../shared/useUrl";
import type { Case, Entry } from "./cases";

const DIFFICULTIES = { easy: "Easy", medium: "Medium", hard: "Hard", adversarial: "Adversarial" };
const GROWING = { autosize: true, maxRows: 8 };

interface Props {
  number: number;
  entry: Entry;
  onChange: (entry: Entry) => void;
}

export function CaseEditor({ number, entry: { written, kept }, onChange }: Props) {
  const edit = (change: Partial<Case>) => onChange({ kept, written: { ...written, ...change } });
  const needed = (text: string) => !text.trim() && "Fill this in, or drop the case.";
  return (
    <Stack
      role="group"
      aria-label={`Case ${number}`}
      gap={6}
      pt="sm"
      style={{ borderTop: "1px solid var(--line)" }}
    >
      <Group gap="xs" wrap="nowrap" mih={30}>
        <Checkbox
          label={`Keep case ${number}`}
          flex="none"
          mr="auto"
          fw={600}
          checked={kept}
          onChange={() => onChange({ written, kept: !kept })}
        />
        {kept ? (
          <>
            <TextInput
              aria-label="Category"
              placeholder="Category"
              error={!written.category.trim()}
              value={written.category}
              onChange={(event) => edit({ category: event.target.value })}
            />
            <Select
              aria-label="Difficulty"
              w={125}
              data={optionsOf(DIFFICULTIES)}
              value={written.difficulty}
              onChange={(next) => edit({ difficulty: oneOf(DIFFICULTIES, next) })}
            />
          </>
        ) : (
          <span className="caption">Dropped. It will not be saved.</span>
        )}
      </Group>
      {kept && (
        <SimpleGrid cols={2} spacing="xs" verticalSpacing={6}>
          {Object.entries(written.inputs).map(([column, text]) => (
            <Textarea
              {...GROWING}
              key={column}
              label={column}
              error={needed(text)}
              value={text}
              onChange={(event) =>
                edit({ inputs: { ...written.inputs, [column]: event.target.value } })
              }
            />
          ))}
          {written.expected != null && (
            <Textarea
              {...GROWING}
              label="Expected answer"
              value={written.expected}
              onChange={(event) => edit({ expected: event.target.value })}
            />
          )}
          <Textarea
            {...GROWING}
            label="Rubric"
            error={needed(written.rubric)}
            value={written.rubric}
            onChange={(event) => edit({ rubric: event.target.value })}
          />
        </SimpleGrid>
      )}
    </Stack>
  );
}
