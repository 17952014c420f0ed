import { ActionIcon, Group, Menu, Text } from "@mantine/core";
import { ArrowDown, ArrowUp, Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { FieldRates } from "../evaluators/FieldRates";
import { PeoplesRate } from "../judges/PeoplesRates";
import type { Summary } from "../runs/queries";
import { useRun } from "../runs/RunButton";
import { Chip, type Tone } from "../shared/Chip";
import { count, duration, percent, perThousand, points, whole } from "../shared/format";
import type { TableView } from "./useTableView";

/** A version's model, and what its calls cost and take. */
export function describeCalls({ model, cost, latency }: Summary) {
  const measures =
    latency == null
      ? []
      : [cost == null ? "no price" : `${perThousand(cost)} for 1,000`, duration(latency)];
  return [...(model ? [model] : []), ...measures].join(" · ");
}

function VersionMenu({ summary, view }: { summary: Summary; view: TableView }) {
  const { version_id: id, name } = summary;
  const run = useRun();
  const others = view.filter.versions.filter((other) => other !== id);
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon size={24} ml="auto" aria-label={`Actions for ${name}`}>
          <Ellipsis />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => run.mutate({ version: { id } })}>
          Run missing and failed rows
        </Menu.Item>
        <Menu.Item component={Link} to={`insights?version=${id}`}>
          See where it fails
        </Menu.Item>
        <Menu.Item
          disabled={id === view.filter.baseline}
          onClick={() => view.change({ baseline: id })}
        >
          Make it the baseline
        </Menu.Item>
        <Menu.Item
          disabled={!others.length}
          onClick={() => view.change({ versions: others.join() })}
        >
          Hide this column
        </Menu.Item>
        <Menu.Divider />
        {summary.evaluators.map((one) => (
          <Menu.Label key={one.evaluator_id}>
            {one.name}: {percent(one.score)}, {whole(one.scored)} of {whole(summary.rows)} scored
          </Menu.Label>
        ))}
        <Menu.Label>
          Thumbs: {whole(summary.thumbs_up)} up, {whole(summary.thumbs_down)} down
        </Menu.Label>
      </Menu.Dropdown>
    </Menu>
  );
}

export function VersionHeader({ summary, view }: { summary?: Summary; view: TableView }) {
  if (!summary)
    return (
      <div role="columnheader" className="caption" style={{ height: 86 }}>
        Loading…
      </div>
    );
  const { version_id: id, change } = summary;
  const calls = describeCalls(summary);

  function filterButton(show: string, tone: Tone, label: string, icon?: ReactNode) {
    const on = view.filter.show === show && (view.filter.focus ?? id) === id;
    return (
      <button
        type="button"
        className="chip"
        data-tone={tone}
        aria-pressed={on}
        title="Show only these rows"
        onClick={() => view.change(on ? { show: null, focus: null } : { show, focus: id })}
      >
        {icon}
        {label}
      </button>
    );
  }

  return (
    <div role="columnheader">
      <Group gap="0 6px" className="version-name">
        <Text fw={600} truncate title={summary.name}>
          {summary.name}
        </Text>
        {summary.score != null && (
          <Text fw={600} size="lg" lh={1}>
            {percent(summary.score)}
          </Text>
        )}
        {change?.difference != null && (
          <span className="caption" style={{ whiteSpace: "nowrap" }}>
            {points(change.difference)} points
          </span>
        )}
        {!change && view.filter.versions.length > 1 && <Chip>Baseline</Chip>}
        <VersionMenu summary={summary} view={view} />
      </Group>
      {(summary.model || summary.latency != null) && (
        <Text className="caption" size="xs" truncate title={calls}>
          {calls}
        </Text>
      )}
      <Group gap={6} mih={24} style={{ rowGap: 2 }}>
        <span className="caption">
          {whole(summary.scored)} of {whole(summary.rows)} scored
        </span>
        {summary.score != null && summary.shared < summary.scored && (
          <span className="caption" title="Versions side by side are scored on the same rows">
            · mean of {count(summary.shared, "shared row")}
          </span>
        )}
        <FieldRates evaluators={summary.evaluators} />
        <PeoplesRate
          versionId={id}
          versions={view.filter.versions}
          baseline={view.filter.baseline}
        />
        {summary.errors > 0 && filterButton("errors", "warn", count(summary.errors, "error"))}
        {change && change.rows > 0 && (
          <Group gap={4}>
            {filterButton(
              "improved",
              change.improved ? "good" : "plain",
              `${whole(change.improved)} improved`,
              <ArrowUp />,
            )}
            {filterButton(
              "regressed",
              change.regressed ? "bad" : "plain",
              `${whole(change.regressed)} regressed`,
              <ArrowDown />,
            )}
          </Group>
        )}
      </Group>
    </div>
  );
}
