"""The queue in front of an endpoint, shared by every thread and event loop of the process."""

import asyncio
import math
import sys
import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache

from promptgrove.llm.congestion import Ticket, Window
from promptgrove.llm.service_time import ServiceTimes
from promptgrove.llm.transports.base import Failure

MAX_IN_FLIGHT = 1000
WANTED_OPEN_FILES = 10_240  # the most that macOS always grants


@dataclass(eq=False, slots=True)
class _Waiter:
    kind: Hashable
    loop: asyncio.AbstractEventLoop
    woken: asyncio.Future[None]
    alarm: float = math.inf
    ticket: Ticket | None = None

    def wake(self) -> None:
        if self.loop is not asyncio.get_running_loop():
            self.loop.call_soon_threadsafe(self.wake)
        elif not self.woken.done():
            self.woken.set_result(None)


class Limiter:
    """Lanes take turns, so one interactive call does not wait behind a job's thousand."""

    def __init__(self, ceiling: int) -> None:
        self._window = Window(ceiling)
        self._times = ServiceTimes()
        self._lanes: OrderedDict[Hashable, OrderedDict[_Waiter, None]] = OrderedDict()
        self._waiting = 0
        self._lock = threading.Lock()

    async def acquire(self, lane: Hashable, kind: Hashable) -> Ticket:
        loop = asyncio.get_running_loop()
        waiter = _Waiter(kind, loop, loop.create_future())
        with self._lock:
            if lane not in self._lanes:
                self._lanes[lane] = OrderedDict()
            self._lanes[lane][waiter] = None
            self._waiting += 1
            if self._waiting == 1:
                self._admit(loop.time())
        try:
            while not waiter.ticket:
                await waiter.woken
                if not waiter.ticket:
                    self._keep_the_timer(waiter)
        except asyncio.CancelledError:
            with self._lock:
                if waiter.ticket:
                    self._window.failed(waiter.ticket, loop.time())
                    self._times.failed(waiter.ticket.number)
                else:
                    self._leave(lane, waiter)
                self._admit(loop.time())
            raise
        return waiter.ticket

    def answered(self, ticket: Ticket, timeout: float) -> float:
        """The seconds that the server worked on the call."""
        now = asyncio.get_running_loop().time()
        with self._lock:
            self._window.answered(ticket, now, timeout, self._waiting)
            seconds = self._times.answered(ticket.number, now)
            self._admit(now)
        return seconds

    def failed(
        self,
        ticket: Ticket,
        failure: Failure | None = None,
        wait: float = 0,
        asked: float | None = None,
    ) -> None:
        """The call will `wait`. `asked` is the provider's Retry-After."""
        now = asyncio.get_running_loop().time()
        with self._lock:
            self._times.failed(ticket.number)
            if failure in (Failure.RATE_LIMITED, Failure.OVERLOADED):
                of_rate = failure is Failure.RATE_LIMITED
                self._window.refused(ticket, now, wait, asked, of_rate=of_rate)
            elif failure is Failure.TIMED_OUT:
                self._window.timed_out(ticket, now)
            else:
                self._window.failed(ticket, now)
            self._admit(now)

    def _keep_the_timer(self, waiter: _Waiter) -> None:
        """The next in line does, since no loop is sure to outlive it."""
        with self._lock:
            waiter.alarm = math.inf
            self._admit(waiter.loop.time())
            waiter.woken = waiter.loop.create_future()
            if waiter.alarm < math.inf:
                timer = waiter.loop.call_at(waiter.alarm, waiter.wake)
                waiter.woken.add_done_callback(lambda _: timer.cancel())

    def _admit(self, now: float) -> None:
        while self._waiting and (opens_at := self._window.opens_at()) < math.inf:
            lane, waiters = next(iter(self._lanes.items()))
            waiter = next(iter(waiters))
            if opens_at > now:
                if opens_at < waiter.alarm:
                    waiter.alarm = opens_at
                    waiter.wake()
                return
            self._lanes.move_to_end(lane)
            self._leave(lane, waiter)
            waiter.ticket = self._window.start(waiter.kind, now, self._waiting)
            self._times.started(waiter.ticket.number, now)
            waiter.wake()

    def _leave(self, lane: Hashable, waiter: _Waiter) -> None:
        self._waiting -= 1
        del self._lanes[lane][waiter]
        if not self._lanes[lane]:
            del self._lanes[lane]


_limiters: dict[tuple[str, int], Limiter] = {}


def limiter_for(endpoint: str, ceiling: int | None) -> Limiter:
    """The process's limiter for an endpoint, with what earlier jobs have taught it."""
    # Each model keeps a socket for every call that it has had in flight at once. A job has a
    # few models, and its database and plugins need descriptors too.
    files = _open_files()
    ceiling = min(ceiling, files // 4) if ceiling else min(MAX_IN_FLIGHT, files // 8)
    return _limiters.setdefault((endpoint, ceiling), Limiter(ceiling))


@cache
def _open_files() -> int:
    """How many this process may have, once it has asked for more than a shell's 256 or 1,024."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (sys.maxsize if n == resource.RLIM_INFINITY else n for n in limits)
    if soft < (wanted := min(WANTED_OPEN_FILES, hard)):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, limits[1]))
    return max(soft, wanted)
