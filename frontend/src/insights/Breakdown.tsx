import { Button, Progress, SimpleGrid, Stack } from "@mantine/core";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Api } from "../api/client";
import { Empty } from "../shared/Empty";
import { count, percent, whole } from "../shared/format";
import { Panel } from "../shared/Page";
import { Matrix } from "./Matrix";
import type { RowsLink } from "./queries";

const MISTAKES_SHOWN = 8;

interface Line {
  name: ReactNode;
  score?: number | null;
  rows: string;
  to: string;
}

function Ranked({ title, about, lines }: { title: string; about: string; lines: Line[] }) {
  if (!lines.length) return null;
  return (
    <Panel title={title} about={about}>
      <div className="ranked">
        {lines.map(({ name, score, rows, to }) => (
          <Link key={to} to={to}>
            <span className="prose">{name}</span>
            {score !== undefined && (
              <>
                <Progress size="sm" w={80} value={100 * (score ?? 0)} aria-hidden />
                <b>{percent(score)}</b>
              </>
            )}
            <span className="caption">{rows}</span>
          </Link>
        ))}
      </div>
    </Panel>
  );
}

export function Breakdown({ found, link }: { found: Api<"VersionBreakdown">; link: RowsLink }) {
  const { confusion, parts, categories, failures } = found;
  if (!confusion && !parts.length && !categories.length) {
    return (
      <Empty
        title="Nothing to break down"
        text="A version that has been run is broken down by class, field, rubric dimension and category. For free text, see its kinds of failure."
      >
        <Button variant="default" component={Link} to={link(failures ? { show: "failures" } : {})}>
          {failures ? `See the ${count(failures, "failure")}` : "Open the workbench"}
        </Button>
      </Empty>
    );
  }
  const named = new Set(parts.map((part) => part.evaluator_id)).size > 1;
  const partLines = (fields: boolean) =>
    parts
      .filter((part) => part.is_field === fields)
      .map((part) => ({
        name: named ? `${part.name} (${part.evaluator})` : part.name,
        score: part.score,
        rows: `${count(part.short, "row")} ${fields ? "wrong" : "short"}`,
        to: link({ evaluator: part.evaluator_id, part: part.name }),
      }));
  return (
    <Stack>
      {confusion && (
        <Panel
          title="Answers by class"
          about={`${percent(confusion.accuracy)} of ${count(confusion.outputs, "output")} ${confusion.outputs === 1 ? "is" : "are"} right, by ${confusion.checked_by.join(" and ") || "their text"}. Recall is how much of a class is found, and precision how often it is right when given.`}
        >
          <Matrix confusion={confusion} link={link} />
        </Panel>
      )}
      <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: "start" }}>
        <Ranked
          title="Commonest mix-ups"
          about="The expected class, and the one that was given instead."
          lines={(confusion?.mistakes ?? []).slice(0, MISTAKES_SHOWN).map((one) => ({
            name: (
              <>
                {one.expected} <ArrowRight aria-label="answered as" /> {one.answered}
              </>
            ),
            rows: count(one.outputs, "output"),
            to: link({ expected: one.expected, answered: one.answered }),
          }))}
        />
        <Ranked
          title="Weakest fields"
          about="Those that lose most first."
          lines={partLines(true)}
        />
        <Ranked
          title="Weakest dimensions"
          about="Each one's mean, and the rows that are short of full marks."
          lines={partLines(false)}
        />
        <Ranked
          title="Weakest categories"
          about="Those that lose most first."
          lines={categories.map((one) => ({
            name: one.name,
            score: one.score,
            rows: one.failures
              ? `${whole(one.failures)} of ${count(one.rows, "row")} ${one.failures === 1 ? "fails" : "fail"}`
              : count(one.rows, "row"),
            to: link({ category: one.name, ...(one.failures > 0 && { show: "failures" }) }),
          }))}
        />
      </SimpleGrid>
    </Stack>
  );
}
