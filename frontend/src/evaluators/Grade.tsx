import { Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Api } from "../api/client";
import { inScreenWords } from "../api/fieldNames";
import { Fold } from "../shared/Fold";
import { TextBlock } from "../shared/TextBlock";
import { DimensionGrades } from "./DimensionGrades";

/** An evaluator's reasoning or error, under the chip given as its child. */
export function Grade({ grade, children }: { grade: Api<"GradeView">; children: ReactNode }) {
  return (
    <Stack gap={2}>
      <div>{children}</div>
      {!grade.error && grade.dimensions?.some(({ weight }) => weight) ? (
        <DimensionGrades grades={grade.dimensions} />
      ) : (
        (grade.error || grade.feedback) && (
          <Text size="xs" className="prose">
            {grade.error ? inScreenWords(grade.error) : grade.feedback}
          </Text>
        )
      )}
      {grade.error && grade.raw_reply && (
        <Fold label="The judge's reply">
          <TextBlock label="As received" mono>
            {grade.raw_reply}
          </TextBlock>
        </Fold>
      )}
    </Stack>
  );
}
