"""Writes from an event loop, gathered so that one commit serves many rows."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType
from typing import Any, Self, TypeVar

from sqlmodel import Session

from promptgrove.core.errors import ConflictError
from promptgrove.db.database import Database

Item = TypeVar("Item")
Batches = dict[Callable[[Session, list[Any]], None], list[Any]]

# What a kill can lose, beside the calls in flight.
FLUSH_SECONDS = 0.02
# Producers wait above this many unwritten items, so that memory stays flat on a slow disk.
BACKLOG = 4000


class BatchWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches: Batches = {}
        self._flushing = asyncio.Lock()
        self._closing = False
        self._has_work = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._flush_until_closed())
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._closing = True
        self._has_work.set()
        try:
            await self._task  # its error is why the work stopped, so it replaces the work's own
        finally:
            async with self._flushing:
                await asyncio.to_thread(self.write_rest)

    @property
    def failed(self) -> bool:
        """Whether writing has broken down, so that nothing more should be paid for."""
        return self._task.done() and not self._closing

    def add(self, store: Callable[[Session, list[Item]], None], item: Item) -> None:
        """Have `store` called soon, in a transaction, with this item among others."""
        if (batch := self._batches.get(store)) is None:
            batch = self._batches[store] = []
            self._has_work.set()
        batch.append(item)

    async def keep_up(self) -> None:
        if sum(map(len, self._batches.values())) > BACKLOG:
            await self.flush()

    async def flush(self) -> None:
        """Return once everything added so far is committed."""
        await asyncio.shield(self._flush())

    def write_rest(self) -> None:
        """Write what is left once the work has ended. Call it again after a StorageError."""
        try:
            self._write(self._batches)
        except ConflictError:
            # Results whose evaluator has been deleted must not take paid replies down with them.
            for store, items in self._batches.items():
                with suppress(ConflictError):
                    self._write({store: items})
            self._batches = {}
            raise
        self._batches = {}

    async def _flush(self) -> None:
        async with self._flushing:
            batches, self._batches = self._batches, {}
            if not batches:
                return
            try:
                await asyncio.to_thread(self._write, batches)
            except Exception:
                for store, items in self._batches.items():
                    batches.setdefault(store, []).extend(items)
                self._batches = batches
                raise

    async def _flush_until_closed(self) -> None:
        while not self._closing:
            await self._has_work.wait()
            self._has_work.clear()
            await asyncio.sleep(FLUSH_SECONDS)
            await self.flush()

    def _write(self, batches: Batches) -> None:
        if not batches:
            return
        with self._database.write() as session:
            # In the same order in every process, or two could each wait for the other's locks.
            for store in sorted(batches, key=lambda store: getattr(store, "__qualname__", "")):
                store(session, batches[store])
