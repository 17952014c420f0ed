"""Running a job in the foreground."""

import time
from collections.abc import Callable

from promptgrove.jobs.runner import Runner
from promptgrove.jobs.schemas import JobView
from promptgrove.jobs.service import get_job

Watcher = Callable[[JobView], None]

POLL_SECONDS = 0.05
TAKEOVER_CHECK_SECONDS = 1.0


def run_to_end(runner: Runner, job_id: int, watch: Watcher | None = None) -> JobView:
    """Run a job, or follow the process that is running it and take over if that one dies."""
    job, checked = runner.start(job_id), time.monotonic()
    while job.active:
        if watch:
            watch(job)
        time.sleep(POLL_SECONDS)
        if time.monotonic() - checked > TAKEOVER_CHECK_SECONDS:
            job, checked = runner.start(job_id, only_if_abandoned=True), time.monotonic()
        else:
            job = get_job(runner.workspace, job_id)
    if watch:
        watch(job)
    return job
