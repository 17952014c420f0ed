"""Writes from an event loop, gathered so that one commit serves many rows."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType
from typing import Any, Self, TypeVar

from sqlmodel import Session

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
        with suppress(Exception):  # what it could not write is tried once more below
            await self._task
        await self.flush()

    @property
    def failed(self) -> bool:
        """Whether writing has broken down, so that nothing more should be paid for."""
        return self._task.done() and not self._closing

    def add(self, store: Callable[[Session, list[Item]], None], item: Item) -> None:
        """Have `store` called soon, in a transaction, with this item among others."""
        self._batches.setdefault(store, []).append(item)
        self._has_work.set()

    async def keep_up(self) -> None:
        if sum(map(len, self._batches.values())) > BACKLOG:
            await self.flush()

    async def flush(self) -> None:
        """Return once everything added so far is committed."""
        await asyncio.shield(self._flush())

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
        with self._database.write() as session:
            for store, items in batches.items():
                store(session, items)
