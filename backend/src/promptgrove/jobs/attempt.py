"""One attempt at a job: claim it, do its work, report progress, and record how it ended."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from threading import Event
from typing import Any

from sqlalchemy import update
from sqlmodel import col

from promptgrove.core.errors import PromptgroveError
from promptgrove.db.database import StorageError
from promptgrove.db.tables.base import now
from promptgrove.db.tables.jobs import Job
from promptgrove.jobs.calling import Work, open_work
from promptgrove.jobs.liveness import HEARTBEAT
from promptgrove.llm.calls import Stopped
from promptgrove.workspace import Workspace

Handler = Callable[[Work, Job], Awaitable[None]]

POLL_SECONDS = 0.2

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Attempt:
    workspace: Workspace
    job_id: int
    number: int
    executor_id: str
    shutting_down: Event

    def run(self, handlers: Mapping[str, Handler]) -> None:
        job = self._claim()
        if job is None:
            return
        try:
            asyncio.run(self._work(handlers[job.kind], job))
        except Stopped:
            self._end_stopped(job)
        except PromptgroveError as error:
            self._end("failed", str(error))
        except Exception as error:
            logger.exception("Job %s failed", job.id)
            self._end("failed", f"An internal error: {type(error).__name__}: {error}")
        else:
            self._end("completed")

    def _claim(self) -> Job | None:
        with self.workspace.db.write() as session:
            job = session.get(Job, self.job_id, with_for_update=True)
            if job is None or job.attempt != self.number or job.status != "queued":
                return None
            job.status, job.executor_id, job.heartbeat_at = "running", self.executor_id, now()
            return job

    async def _work(self, handler: Handler, job: Job) -> None:
        work = watcher = None
        finished = asyncio.Event()
        try:
            async with open_work(self.workspace, job.id) as work:
                watcher = asyncio.create_task(self._watch(work, finished))
                await handler(work, job)
        finally:
            if work and watcher:
                finished.set()
                await watcher
                self._update(_standing(work))

    async def _watch(self, work: Work, finished: asyncio.Event) -> None:
        reported, reported_at = None, now()
        while not finished.is_set():
            standing = _standing(work)
            with suppress(StorageError):  # the job's own writes report that
                if standing != reported or now() - reported_at > HEARTBEAT:
                    reported, reported_at = standing, now()
                    await asyncio.to_thread(self._update, standing | {"heartbeat_at": reported_at})
                if await asyncio.to_thread(self._is_unwanted):
                    work.halt.set()
            if self.shutting_down.is_set():
                work.halt.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), POLL_SECONDS)

    def _is_unwanted(self) -> bool:
        with self.workspace.db.read() as session:
            job = session.get(Job, self.job_id)
        return job is None or job.stop_requested or job.attempt != self.number

    def _end_stopped(self, job: Job) -> None:
        if job.in_background and self.shutting_down.is_set() and not self._is_unwanted():
            self._update({"executor_id": None})  # the next server to start takes it up
        else:
            self._end("stopped")

    def _end(self, status: str, error: str | None = None) -> None:
        self._update({"status": status, "error": error, "finished_at": now()})

    def _update(self, values: dict[str, Any]) -> None:
        still_ours = (
            (col(Job.id) == self.job_id)
            & (col(Job.attempt) == self.number)
            & (col(Job.status) == "running")
        )
        with self.workspace.db.write() as session:
            session.connection().execute(update(Job).where(still_ours).values(values))


def _standing(work: Work) -> dict[str, Any]:
    return asdict(work.progress) | {"spend": work.budget.spent.model_dump()}
