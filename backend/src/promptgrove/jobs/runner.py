"""Runs jobs as DBOS workflows, one for each attempt."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import Condition, Event, Thread

from dbos import DBOS, DBOSConfig, SetWorkflowID
from dbos import error as dbos_errors
from filelock import FileLock
from sqlalchemy import URL

from promptgrove.core.errors import ConflictError
from promptgrove.db.database import StorageError, require, sqlite_engine
from promptgrove.db.tables.base import now
from promptgrove.db.tables.jobs import Job
from promptgrove.jobs.attempt import Attempt, Handler
from promptgrove.jobs.liveness import is_abandoned, live_executor
from promptgrove.jobs.schemas import JobView
from promptgrove.jobs.service import ACTIVE, abandoned_jobs, job_view, mark_interrupted_jobs
from promptgrove.workspace import Workspace

QUEUE = "jobs"
SWEEP_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Runner:
    """A `background` runner shares a queue with servers and workers; others run their own jobs."""

    current: "Runner | None" = None  # DBOS allows one instance in a process

    def __init__(
        self,
        workspace: Workspace,
        handlers: Mapping[str, Handler],
        executor_id: str,
        background: bool,
    ) -> None:
        self.workspace = workspace
        self.executor_id = executor_id
        self.background = background
        self._handlers = handlers
        self._shutting_down = Event()
        self._running = 0
        self._changed = Condition()

    def start(self, job_id: int, *, only_if_abandoned: bool = False) -> JobView:
        """Start or resume a job, unless a live process is already at work on it."""
        with self.workspace.db.write() as session:
            job = require(session, Job, job_id, lock=True)
            was_active = job.status in ACTIVE
            if was_active and not is_abandoned(self.workspace.home, job):
                return job_view(job)
            if only_if_abandoned and not was_active:
                return job_view(job)
            job.attempt += 1
            job.status, job.error, job.finished_at, job.stop_requested = "queued", None, None, False
            job.executor_id, job.heartbeat_at = self.executor_id, now()
            job.in_background = self.background
        if was_active:
            _retire(_workflow_id(job.id, job.attempt - 1))
        with SetWorkflowID(_workflow_id(job.id, job.attempt)):
            if self.background:
                DBOS.enqueue_workflow(QUEUE, _job_workflow, job.id, job.attempt)
            else:
                DBOS.start_workflow(_job_workflow, job.id, job.attempt)
        return job_view(job)

    def sweep(self) -> None:
        """Take up the jobs of dead servers, and mark those of dead commands as stopped."""
        for job in abandoned_jobs(self.workspace):
            if job.in_background and not job.stop_requested:
                self.start(job.id, only_if_abandoned=True)
        for job in mark_interrupted_jobs(self.workspace):
            _retire(_workflow_id(job.id, job.attempt))

    def run_attempt(self, job_id: int, number: int) -> None:
        with self._changed:
            if self._shutting_down.is_set():
                return
            self._running += 1
        try:
            attempt = Attempt(self.workspace, job_id, number, self.executor_id, self._shutting_down)
            attempt.run(self._handlers)
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify_all()

    def sweep_until_shut_down(self) -> None:
        while not self._shutting_down.is_set():
            try:
                self.sweep()
            except StorageError as error:
                logger.warning("%s", error)
            except Exception:
                logger.exception("Could not look for abandoned jobs")
            self._shutting_down.wait(SWEEP_SECONDS)

    def shut_down(self) -> None:
        """Stop this process's jobs, and wait until their calls in flight are recorded."""
        with self._changed:
            self._shutting_down.set()
            self._changed.wait_for(lambda: not self._running)


@contextmanager
def open_runner(
    workspace: Workspace, handlers: Mapping[str, Handler], *, background: bool
) -> Iterator[Runner]:
    if Runner.current is not None:
        raise ConflictError("This process is already running Promptgrove jobs.")
    with live_executor(workspace.home) as executor_id:
        runner = Runner.current = Runner(workspace, handlers, executor_id, background)
        sweeper = Thread(target=runner.sweep_until_shut_down, daemon=True)
        try:
            _launch(runner)
            if background:
                sweeper.start()
            yield runner
        finally:
            runner.shut_down()
            if sweeper.is_alive():
                sweeper.join()
            DBOS.destroy()
            Runner.current = None


def _launch(runner: Runner) -> None:
    workspace = runner.workspace
    config = DBOSConfig(
        name="promptgrove",
        application_version="1",  # DBOS's default hashes the source, so an upgrade strands jobs
        executor_id=runner.executor_id,
        log_level="ERROR",
    )
    if workspace.db.is_sqlite:
        url = URL.create("sqlite", database=str(workspace.home / "jobs.db"))
        config["system_database_engine"] = sqlite_engine(url)
    else:
        url = workspace.db.url
    config["system_database_url"] = url.render_as_string(hide_password=False)
    DBOS(config=config)
    DBOS.listen_queues([QUEUE] if runner.background else [])
    with FileLock(workspace.home / "setup.lock"):
        DBOS.launch()
    if runner.background:
        DBOS.register_queue(QUEUE, polling_interval_sec=0.1)


def _workflow_id(job_id: int, attempt: int) -> str:
    return f"{job_id}-{attempt}"


def _retire(workflow_id: str) -> None:
    """Close the record of a workflow whose process died, which may not have made one."""
    with suppress(dbos_errors.DBOSNonExistentWorkflowError):
        DBOS.cancel_workflow(workflow_id)


@DBOS.workflow(name="job")
def _job_workflow(job_id: int, attempt: int) -> None:
    _job_step(job_id, attempt)


# One step for the whole attempt: the ledger, not DBOS, remembers single calls.
@DBOS.step(name="attempt")
def _job_step(job_id: int, attempt: int) -> None:
    if Runner.current is not None:
        Runner.current.run_attempt(job_id, attempt)
