"""Running a job in the foreground."""

import time
from collections.abc import Callable
from concurrent.futures import wait

from promptgrove.db.database import StorageError
from promptgrove.jobs.runner import Runner
from promptgrove.jobs.schemas import JobView
from promptgrove.jobs.service import get_job

Watcher = Callable[[JobView], None]

POLL_SECONDS = 0.1
TAKEOVER_CHECK_SECONDS = 0.5


def run_to_end(runner: Runner, job_id: int, watch: Watcher | None = None) -> JobView:
    """Run a job, or follow the process that is running it and take over if that one dies."""
    job = runner.start(job_id)
    try:
        while job.active:
            if watch:
                watch(job)
            job = _next_look(runner, job)
    except StorageError as error:
        raise StorageError(f"{error} Recorded calls are kept: run it again to resume.") from error
    if watch:
        watch(job)
    return job


def _next_look(runner: Runner, job: JobView) -> JobView:
    ours = runner.own_attempts.get(job.id)
    if ours is None:
        time.sleep(TAKEOVER_CHECK_SECONDS)
        return runner.start(job.id, only_if_abandoned=True)
    if wait([ours], POLL_SECONDS).done:
        runner.own_attempts.pop(job.id).result()
        return get_job(runner.workspace, job.id)
    try:
        return get_job(runner.workspace, job.id)
    except StorageError:  # the attempt waits a little for the database, and then says so itself
        return job
