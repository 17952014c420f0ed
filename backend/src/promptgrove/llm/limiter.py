"""The queue in front of an endpoint, shared by every thread and event loop of the process."""

import asyncio
import math
import os
import threading
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from promptgrove.llm.congestion import Ticket, Window
from promptgrove.llm.transports.base import Failure

MAX_IN_FLIGHT = 1000


@dataclass(eq=False)
class _Waiter:
    kind: Hashable
    loop: asyncio.AbstractEventLoop
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    alarm: float = math.inf
    ticket: Ticket | None = None

    def wake(self) -> None:
        if self.loop is asyncio.get_running_loop():
            self.woken.set()
        else:
            self.loop.call_soon_threadsafe(self.woken.set)


class Limiter:
    """Lanes take turns, so one interactive call does not wait behind a job's thousand."""

    def __init__(self, ceiling: int) -> None:
        self._window = Window(ceiling)
        self._lanes: OrderedDict[Hashable, OrderedDict[_Waiter, None]] = OrderedDict()
        self._lock = threading.Lock()

    async def acquire(self, lane: Hashable, kind: Hashable) -> Ticket:
        waiter = _Waiter(kind, asyncio.get_running_loop())
        with self._lock:
            self._lanes.setdefault(lane, OrderedDict())[waiter] = None
        try:
            while True:
                with self._lock:
                    self._admit()
                    waiter.woken.clear()
                    if waiter.ticket:
                        return waiter.ticket
                    alarm = None if waiter.alarm == math.inf else waiter.alarm
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(alarm):
                        await waiter.woken.wait()
                waiter.alarm = math.inf
        except asyncio.CancelledError:
            with self._lock:
                if waiter.ticket:
                    self._window.failed(waiter.ticket, waiter.loop.time())
                else:
                    self._leave(lane, waiter)
                self._admit()
            raise

    def answered(self, ticket: Ticket, timeout: float) -> None:
        with self._lock:
            self._window.answered(ticket, asyncio.get_running_loop().time(), timeout)
            self._admit()

    def failed(self, ticket: Ticket, failure: Failure | None = None, wait: float = 0) -> None:
        now = asyncio.get_running_loop().time()
        with self._lock:
            if failure is Failure.RATE_LIMITED:
                self._window.refused(ticket, now, wait)
            elif failure is Failure.TIMED_OUT:
                self._window.timed_out(ticket, now)
            else:
                self._window.failed(ticket, now)
            self._admit()

    def _admit(self) -> None:
        now = asyncio.get_running_loop().time()
        while self._lanes:
            lane, waiters = next(iter(self._lanes.items()))
            waiter = next(iter(waiters))
            opens_at = self._window.opens_at()
            if opens_at > now:
                # The next in line keeps the timer, since no loop is sure to outlive it.
                if opens_at < waiter.alarm:
                    waiter.alarm = opens_at
                    waiter.wake()
                return
            self._lanes.move_to_end(lane)
            self._leave(lane, waiter)
            waiter.ticket = self._window.start(waiter.kind, now)
            waiter.wake()

    def _leave(self, lane: Hashable, waiter: _Waiter) -> None:
        del self._lanes[lane][waiter]
        if not self._lanes[lane]:
            del self._lanes[lane]


_limiters: dict[tuple[str, int], Limiter] = {}


def limiter_for(endpoint: str, ceiling: int | None) -> Limiter:
    """The process's limiter for an endpoint, with what earlier jobs have taught it."""
    # Every call in flight holds a socket, and the database needs descriptors too.
    descriptors = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
    ceiling = ceiling or min(MAX_IN_FLIGHT, descriptors // 2 if descriptors > 0 else MAX_IN_FLIGHT)
    return _limiters.setdefault((endpoint, ceiling), Limiter(ceiling))
