import { Button, Group } from "@mantine/core";
import { Sprout } from "lucide-react";
import { Link } from "react-router";
import { usePastRuns } from "../pastRuns/queries";
import type { Summary } from "../runs/queries";
import { percent } from "../shared/format";
import { Notice } from "../shared/Notice";

/** Leads from the first scored version to the optimizer, until that has been run once. */
export function NextStep({ summary: { version_id, name, score } }: { summary: Summary }) {
  const optimizations = usePastRuns("optimization", 1).data?.total;
  if (score == null || score === 1 || optimizations !== 0) return null;
  return (
    <Notice
      action={
        <Group gap={6}>
          <Button variant="default" component={Link} to={`insights?version=${version_id}`}>
            See where it fails
          </Button>
          <Button component={Link} to="optimize" leftSection={<Sprout />}>
            Optimize {name}
          </Button>
        </Group>
      }
    >
      {name} scores {percent(score)}. The optimizer can look for a better prompt.
    </Notice>
  );
}
