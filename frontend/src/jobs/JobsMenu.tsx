import { Button, Loader, Popover, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Activity, CircleAlert } from "lucide-react";
import { optimizationsQuery } from "../optimizations/queries";
import { ErrorNotice } from "../shared/Notice";
import { JobProgress } from "./JobProgress";
import { isActive, type Job, useFollowedJobs } from "./queries";

function JobList({ jobs }: { jobs: Job[] }) {
  const optimizations = useQuery(optimizationsQuery()).data;
  if (!jobs.length) {
    return (
      <Text c="dimmed" size="xs">
        No jobs yet. Run a prompt and its progress shows here. Jobs go on when you close the tab.
      </Text>
    );
  }
  return jobs.map((job) => {
    const run = optimizations?.find((one) => one.job.id === job.id);
    return (
      <JobProgress
        key={job.id}
        job={job}
        to={`/datasets/${job.dataset_id}${run ? `/optimize/${run.id}` : ""}`}
      />
    );
  });
}

export function JobsMenu() {
  const { data: jobs = [], error } = useFollowedJobs();
  const active = jobs.filter(isActive);
  const total = active.reduce((sum, job) => sum + job.total, 0);
  const share = Math.floor((100 * active.reduce((sum, job) => sum + job.done, 0)) / (total || 1));
  const trouble = error
    ? "no connection"
    : !active.length && jobs[0]?.status === "failed" && "last one failed";
  const state = trouble || (active.length > 0 && `${active.length} running, ${share}%`);
  const icon = trouble ? (
    <CircleAlert color="var(--bad)" />
  ) : active.length ? (
    <Loader size={13} />
  ) : (
    <Activity />
  );
  return (
    <Popover position="bottom-end" width={500} trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" leftSection={icon}>
          {state ? `Jobs: ${state}` : "Jobs"}
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah="75vh" style={{ overflowY: "auto" }}>
        <Stack>
          <ErrorNotice error={error} />
          <JobList jobs={jobs} />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
