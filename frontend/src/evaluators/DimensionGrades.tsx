import { Stack, Text } from "@mantine/core";
import type { Api } from "../api/client";
import { whole } from "../shared/format";

export function DimensionGrades({ grades }: { grades: Api<"DimensionGrade">[] }) {
  return (
    <Stack gap={4} pl={8} mt={2} style={{ borderLeft: "2px solid var(--line)" }}>
      {grades.map(({ name, weight, score, value, reason }) => (
        <div key={name}>
          <Text size="xs" className="prose">
            <b>
              {name}: {value}
            </b>{" "}
            <span className="caption">
              {whole(100 * score)}% of its range, weight {weight}
            </span>
          </Text>
          <Text size="xs" className="prose">
            {reason}
          </Text>
        </div>
      ))}
    </Stack>
  );
}
