import { Table } from "@mantine/core";
import { TriangleAlert, Users } from "lucide-react";
import { range, wholePercent } from "../labels/figures";
import { useVersions } from "../prompts/queries";
import { Chip } from "../shared/Chip";
import { count, percent, whole } from "../shared/format";
import { Notice } from "../shared/Notice";
import { Panel } from "../shared/Page";
import { TableHead } from "../shared/TableHead";
import { usePeoplesRates } from "./queries";

const NEWEST_VERSIONS = 4;

interface Props {
  versions: number[];
  baseline?: number | null;
}

/** Beside a version's score. Each evaluator gives an estimate of the same rate; one is enough. */
export function PeoplesRate({ versionId, versions, baseline }: Props & { versionId: number }) {
  const own = usePeoplesRates(versions, baseline).filter(
    (rate) => rate.version_id === versionId && rate.corrected,
  );
  const rate = own.find(({ warning }) => warning) ?? own[0];
  if (!rate?.corrected) return null;
  const doubt = rate.warning ?? rate.caveat;
  return (
    <Chip
      tone={doubt ? "warn" : "plain"}
      icon={doubt ? <TriangleAlert /> : <Users />}
      title={`The share that people would pass, with its 95% interval, from ${count(rate.labels, "random label")} and “${rate.name}”, which passes ${percent(rate.judge_rate)}. ${doubt ?? ""}`}
    >
      people: {wholePercent(rate.corrected.rate)} ({range(rate.corrected.interval)})
    </Chip>
  );
}

/** Says when an evaluator's pass rate has risen and people's approval has not. */
export function RateWarnings({ versions, baseline }: Props) {
  return usePeoplesRates(versions, baseline).map(
    ({ version_id, evaluator_id, warning }) =>
      warning && (
        <Notice key={`${version_id}:${evaluator_id}`} tone="warn">
          {warning}
        </Notice>
      ),
  );
}

const useNewest = () =>
  useVersions()
    .slice(-NEWEST_VERSIONS)
    .map(({ id }) => id);

export function NewestRateWarnings() {
  return <RateWarnings versions={useNewest()} />;
}

export function PeoplesRatesPanel() {
  const rates = usePeoplesRates(useNewest()).filter(({ judge_rate }) => judge_rate != null);
  if (!rates.length) return null;
  return (
    <Panel
      title="The rate at which people would pass"
      about="For the newest versions: each evaluator's pass rate, corrected by the labels that were drawn at random."
    >
      <Table fz="xs" className="stacked">
        <TableHead names={["Evaluator", "Version", "It passes", "Labels", "People would pass"]} />
        <Table.Tbody>
          {rates.map(({ corrected, ...rate }) => (
            <Table.Tr key={`${rate.version_id}:${rate.evaluator_id}`}>
              <Table.Td className="prose" miw={130}>
                {rate.name}
              </Table.Td>
              <Table.Td>{rate.version}</Table.Td>
              <Table.Td data-label="It passes">{percent(rate.judge_rate)}</Table.Td>
              <Table.Td data-label="Labels">{whole(rate.labels)}</Table.Td>
              <Table.Td data-wide data-label="People would pass">
                {corrected && (
                  <div>
                    <b>{percent(corrected.rate)}</b> (95% interval {range(corrected.interval)}){" "}
                    <span className="caption">
                      from the labels alone, {range(corrected.labels_alone.interval)}
                    </span>
                  </div>
                )}
                <span className="caption">{rate.caveat}</span>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
