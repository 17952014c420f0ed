import { Anchor, Stack, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { LabelLine } from "../labels/LabelLine";
import { Fold } from "../shared/Fold";
import { untagged } from "../shared/files";
import { TextBlock } from "../shared/TextBlock";
import { rowName, tableAddress } from "./candidates";
import type { Run } from "./queries";

const ROWS_LISTED = 20; // a study reads hundreds

function Notes({ labels }: { labels: Api<"LabelWithText">[] }) {
  return labels.map((label) => (
    <Stack key={label.id} gap={2}>
      <LabelLine label={label} />
      <Text size="xs" lineClamp={2}>
        <span className="caption">On row {label.position}'s output </span>
        {label.output_text}
      </Text>
    </Stack>
  ));
}

/** People's notes that led to the changes which a candidate has from its ancestors. */
export function InheritedNotes({ candidate }: { candidate: Api<"CandidateDetail"> }) {
  const notes = candidate.notes_inherited;
  if (!notes.length) return null;
  return (
    <Fold label={`Notes behind the changes that it inherited (${notes.length})`} open>
      <Notes labels={notes} />
    </Fold>
  );
}

/** The rows and people's notes that a candidate's reflection read. */
export function Evidence({ run, candidate }: { run: Run; candidate: Api<"CandidateDetail"> }) {
  if (candidate.edit === "start") return null;
  if (!candidate.request) {
    const source =
      candidate.edit === "combine"
        ? "It splices its parents' changes. Open a parent to see what led to them."
        : "It differs from its parent only in worked examples, which are search rows.";
    return (
      <Text size="xs" c="dimmed">
        No model wrote this prompt. {source}
      </Text>
    );
  }
  const parent = run.candidates[candidate.parents[0] ?? 0] ?? candidate;
  return (
    <>
      <Title order={3}>What its reflection read</Title>
      <Notes labels={candidate.notes_read} />
      {candidate.rows_read.slice(0, ROWS_LISTED).map(({ position, inputs, expected }) => (
        <Stack key={position} gap={0} className="block" mah="none">
          {position < 0 ? (
            <span className="caption">{rowName(position)}</span>
          ) : (
            <Anchor
              component={Link}
              size="xs"
              fw={500}
              c="var(--good)"
              mr="auto"
              to={tableAddress(run, parent, { row: String(position), open: "1" })}
            >
              {rowName(position)}
            </Anchor>
          )}
          <Text size="xs" lineClamp={3} style={{ overflowWrap: "anywhere" }}>
            {untagged(Object.values(inputs).join(" · "))}
          </Text>
          {expected != null && (
            <Text size="xs" lineClamp={2} style={{ overflowWrap: "anywhere" }}>
              <span className="caption">Expected </span>
              {expected}
            </Text>
          )}
        </Stack>
      ))}
      {candidate.rows_read.length > ROWS_LISTED && (
        <span className="caption">
          It read {candidate.rows_read.length} rows in all, which are in the request below.
        </span>
      )}
      <Fold label="The whole request, with the outputs and the evaluators' feedback" open>
        <TextBlock label="As sent" mono>
          {candidate.request}
        </TextBlock>
      </Fold>
    </>
  );
}
