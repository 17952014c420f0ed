"""Calls go when they are too old or too many, unless they are in a dataset."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from sqlalchemy import ColumnElement, delete, exists, func, select, true
from sqlmodel import col

from promptgrove.core.errors import PromptgroveError
from promptgrove.datasets.states import PAGE_ROWS
from promptgrove.db.database import Database
from promptgrove.db.tables.production import (
    CallInDataset,
    Feedback,
    ProductionCall,
    ProductionEvent,
    TraceUser,
    ValueLengths,
)
from promptgrove.workspace.settings import Settings

HOUR, DAY = 3600, 86_400
SWEEP_SECONDS = 600
SLACK = 0.05  # of the size limit, which may arrive between two sweeps
_IS_FREE = col(ProductionCall.id).not_in(select(col(CallInDataset.call_id)))


class Retention:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.days, self.megabytes = settings.production_days, settings.production_megabytes
        self._database, self._most_bytes = database, int(self.megabytes * 2**20)
        self._arrived, self._due, self._ending = 0, threading.Event(), False

    @contextmanager
    def running(self) -> Iterator[Self]:
        thread = threading.Thread(target=self._keep_sweeping, name="retention", daemon=True)
        thread.start()
        try:
            yield self
        finally:
            self._ending = True
            self._due.set()
            thread.join(5)

    def note(self, size: int) -> None:
        self._arrived += size
        if self._arrived > SLACK * self._most_bytes:
            self._due.set()

    def sweep(self, now: float) -> None:
        oldest = now - self.days * DAY
        self._trim(ProductionCall, _IS_FREE, oldest)
        self._trim(ProductionEvent, true(), now - HOUR)
        with self._database.write() as session:
            run = session.connection().execute
            run(delete(ValueLengths).where(col(ValueLengths.received) < oldest))
            for table in (Feedback, TraceUser):
                has_calls = exists().where(col(ProductionCall.trace_id) == table.trace_id)
                run(delete(table).where(col(table.received) < oldest, ~has_calls))

    def _keep_sweeping(self) -> None:
        while not self._ending:
            self._arrived = 0
            try:
                self.sweep(time.time())
            except PromptgroveError as error:
                logging.getLogger("promptgrove").warning("Old calls were not deleted. %s", error)
            self._due.wait(SWEEP_SECONDS)
            self._due.clear()

    def _trim(self, table: Any, may_go: ColumnElement[bool], oldest: float) -> None:
        """The oldest first, in short transactions, so that other writers get their turns."""
        with self._database.read() as session:
            held = session.scalar(select(func.sum(table.size)).where(may_go))
        excess = (held or 0) - self._most_bytes
        query = select(table.id, table.received, table.size).where(may_go).order_by(table.received)
        while held and not self._ending:
            with self._database.read() as session:
                first = session.connection().execute(query.limit(PAGE_ROWS)).all()
            going = []
            for key, received, size in first:
                if excess > 0 or received < oldest:
                    going.append(key)
                    excess -= size
            if not going:
                return
            with self._database.write() as session:
                session.connection().execute(delete(table).where(table.id.in_(going), may_go))
