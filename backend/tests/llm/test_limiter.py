"""The real limiter against simulated providers, on a clock that jumps instead of waiting."""

import asyncio
import math
import random
import statistics
import threading
from collections import Counter, deque
from dataclasses import dataclass, field

import pytest

from promptgrove.llm.limiter import Limiter
from promptgrove.llm.transports.base import Failure

NETWORK_SECONDS = 0.01


def on_virtual_time(main):
    loop = asyncio.SelectorEventLoop()
    now = 0.0

    def jump(timeout):
        nonlocal now
        assert timeout is not None, "every task is waiting, and no timer is set"
        now += timeout + 1e-9
        return []

    loop.time = lambda: now
    loop._selector.select = jump
    try:
        return loop.run_until_complete(main)
    finally:
        loop.close()


@dataclass
class Server:
    seconds: float = 0.5
    spread: float = 0.5
    capacity: int = 10_000
    workers: int = 10_000  # calls above this wait in a queue
    allowed: int | None = None  # in a window of `period` seconds
    period: float = 60
    sliding: bool = False
    says_when: bool = True  # with a Retry-After
    per_second: float | None = None  # a bucket that holds `burst` calls
    burst: int = 10
    network: float = NETWORK_SECONDS
    random_refusals: float = 0
    seed: int = 0
    in_flight: int = 0
    refused: int = 0
    worked: float = 0
    loads: list = field(default_factory=list)

    def __post_init__(self):
        self.rng = random.Random(self.seed)
        self.queue = asyncio.Semaphore(self.workers)
        self.windows, self.accepted = Counter(), deque()
        self.tokens, self.refilled = self.burst, 0.0

    def retry_after(self, now):
        if self.in_flight >= self.capacity or self.rng.random() < self.random_refusals:
            return 1
        if self.allowed and self.sliding:
            while self.accepted and self.accepted[0] <= now - self.period:
                self.accepted.popleft()
            if len(self.accepted) >= self.allowed:
                return math.ceil(self.accepted[0] + self.period - now)
            self.accepted.append(now)
        elif self.allowed:
            self.windows[now // self.period] += 1
            if self.windows[now // self.period] > self.allowed:
                return math.ceil(self.period - now % self.period)
        if self.per_second:
            self.tokens = min(self.burst, self.tokens + (now - self.refilled) * self.per_second)
            self.refilled = now
            if self.tokens < 1:
                return math.ceil((1 - self.tokens) / self.per_second)
            self.tokens -= 1
        return None

    async def call(self, slowness):
        await asyncio.sleep(self.network)
        if wait := self.retry_after(asyncio.get_running_loop().time()):
            self.refused += 1
        else:
            self.in_flight += 1
            self.loads.append(self.in_flight)
            async with self.queue:
                noise = self.rng.lognormvariate(-(self.spread**2) / 2, self.spread)
                self.worked += self.seconds * slowness * noise
                await asyncio.sleep(self.seconds * slowness * noise)
            self.in_flight -= 1
        await asyncio.sleep(self.network)
        return wait


async def call(limiter, server, kind="task", slowness=1):
    while True:
        ticket = await limiter.acquire(kind, kind)
        if not (wait := await server.call(slowness)):
            return limiter.answered(ticket, timeout=300)
        asked = wait if server.says_when else None
        limiter.failed(ticket, Failure.RATE_LIMITED, asked or 0.25, asked)
        await asyncio.sleep(asked or 0.25)


def run(server, calls, slowness=lambda _number: 1):
    """The seconds taken, and the share of requests refused."""

    async def main():
        limiter = Limiter(1000)
        await asyncio.gather(*(call(limiter, server, slowness=slowness(n)) for n in range(calls)))
        return asyncio.get_running_loop().time()

    return on_virtual_time(main()), server.refused / (calls + server.refused)


@pytest.mark.parametrize(("capacity", "calls"), [(1, 200), (4, 200), (64, 1000), (500, 5000)])
def test_finds_a_limit_on_calls_in_flight(capacity, calls):
    seconds, refused = run(Server(capacity=capacity), calls)
    assert refused < 0.1
    assert seconds < 1.1 * calls * 0.52 / capacity + 3.5


@pytest.mark.parametrize("seed", range(3))
def test_no_refused_call_is_left_to_finish_after_the_rest(seed):
    seconds, _ = run(Server(0.2, spread=0.3, capacity=32, network=0.001, seed=seed), 1000)
    assert seconds < 1.1 * 1000 * 0.2 / 32


def test_a_wide_window_far_from_its_provider_is_seldom_refused():
    _, refused = run(Server(capacity=500, network=0.03), 5000)
    assert refused < 0.05


@pytest.mark.parametrize("seed", range(9))
def test_a_rate_limit_with_a_burst_does_not_collapse_the_window(seed):
    seconds, refused = run(Server(per_second=20, burst=60, network=0.0005, seed=seed), 600)
    assert refused < 0.1
    assert seconds < 1.2 * (600 - 60) / 20


@pytest.mark.parametrize("latency", [0.02, 2])
@pytest.mark.parametrize("per_second", [0.5, 10])
def test_keeps_to_a_steady_rate_limit(per_second, latency):
    seconds, refused = run(Server(latency, per_second=per_second), 600)
    assert refused < 0.1
    assert seconds < 1.4 * 600 / per_second


@pytest.mark.parametrize("per_minute", [60, 600])
def test_keeps_to_a_limit_counted_by_the_minute(per_minute):
    seconds, refused = run(Server(1, allowed=per_minute), 4 * per_minute)
    assert refused < 0.1
    assert seconds < 4.25 * 60


# Each limit, and the calls that it allows in a second when one takes half a second.
LIMITS = {
    "in flight": ({"capacity": 16}, 32),
    "no burst": ({"per_second": 20, "burst": 1}, 20),
    "slow, no burst": ({"per_second": 2, "burst": 1}, 2),
    "small burst": ({"per_second": 50, "burst": 5}, 50),
    "fixed second": ({"allowed": 20, "period": 1}, 20),
    "sliding second": ({"allowed": 20, "period": 1, "sliding": True}, 20),
    "fixed minute": ({"allowed": 300}, 5),
    "sliding minute": ({"allowed": 300, "sliding": True}, 5),
    "rate and in flight": ({"per_second": 20, "burst": 60, "capacity": 16}, 20),
}


@pytest.mark.parametrize("says_when", [True, False], ids=["Retry-After", "none"])
@pytest.mark.parametrize("kind", LIMITS)
def test_a_job_takes_little_longer_than_an_unknown_limit_requires(kind, says_when):
    limit, rate = LIMITS[kind]
    seconds, refused = run(Server(network=0.001, says_when=says_when, **limit), 1000)
    assert seconds < 1.2 * 1000 / rate
    assert refused < 0.1


def test_many_random_refusals_do_not_stall_the_job():
    seconds, _ = run(Server(capacity=64, random_refusals=0.2), 1000)
    assert seconds < 60


@pytest.mark.parametrize(("before", "after"), [(40, 10), (10, 40)])
def test_follows_a_rate_limit_that_changes(before, after):
    server = Server(per_second=before, burst=5)

    def change_after_500(_number):
        asyncio.get_running_loop().call_later(500 / before, setattr, server, "per_second", after)
        return 1

    seconds, refused = run(server, 1500, change_after_500)
    assert seconds < 1.25 * (500 / before + 1000 / after)
    assert refused < 0.15


@pytest.mark.parametrize("workers", [1, 8])
def test_keeps_a_servers_queue_short_and_the_server_busy(workers):
    server = Server(workers=workers)
    seconds, _ = run(server, 1500)
    assert seconds < 1.1 * 1500 * 0.5 / workers
    assert max(server.loads[500:]) < 100


def test_work_that_becomes_slower_is_not_taken_for_a_queue():
    seconds, _ = run(Server(capacity=64), 3000, lambda number: 1 if number < 1000 else 8)
    assert seconds < 1.2 * (1000 * 0.5 + 2000 * 4) / 64


def test_slow_reflections_are_not_taken_for_a_queue():
    async def main():
        limiter, server = Limiter(1000), Server(capacity=64)
        for _ in range(8):
            await asyncio.gather(*(call(limiter, server, "reflection", 20) for _ in range(8)))
            server.loads.clear()
            await asyncio.gather(*(call(limiter, server) for _ in range(150)))
        return max(server.loads)

    assert on_virtual_time(main()) >= 60


def test_a_few_random_refusals_do_not_slow_the_job():
    seconds, _ = run(Server(capacity=64, random_refusals=0.03), 1000)
    assert seconds < 15


def test_time_outs_halve_the_window_unless_later_calls_were_answered():
    async def admitted_after(overtaken):
        limiter = Limiter(8)
        tickets = [await limiter.acquire("job", "task") for _ in range(8)]
        if overtaken:
            limiter.answered(tickets.pop(), timeout=300)
        for ticket in reversed(tickets):
            limiter.failed(ticket, Failure.TIMED_OUT)
        waiting = [asyncio.create_task(limiter.acquire("job", "task")) for _ in range(8)]
        done, pending = await asyncio.wait(waiting, timeout=1)
        for task in pending:
            task.cancel()
        await asyncio.sleep(0)
        return len(done)

    assert on_virtual_time(admitted_after(overtaken=False)) == 4
    assert on_virtual_time(admitted_after(overtaken=True)) == 8


def test_a_second_lane_does_not_wait_behind_a_long_one():
    async def main():
        limiter, server = Limiter(1), Server()
        job = asyncio.gather(*(call(limiter, server) for _ in range(100)))
        await asyncio.sleep(0)
        await call(limiter, server, "interactive")
        served = len(server.loads)
        await job
        return served

    assert on_virtual_time(main()) <= 3


def test_one_limit_holds_across_threads():
    limiter, inside, loads = Limiter(3), [], []

    async def one(lane):
        ticket = await limiter.acquire(lane, "task")
        inside.append(lane)
        loads.append(len(inside))
        await asyncio.sleep(0.001)
        inside.pop()
        limiter.answered(ticket, timeout=300)

    async def job(lane):
        await asyncio.gather(*(one(lane) for _ in range(50)))

    threads = [threading.Thread(target=asyncio.run, args=[job(lane)]) for lane in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(loads), max(loads)) == (200, 3)


def latencies(server, calls, slowness=lambda _number: 1):
    async def main():
        limiter = Limiter(1000)
        every = (call(limiter, server, slowness=slowness(number)) for number in range(calls))
        return await asyncio.gather(*every)

    return on_virtual_time(main())


@pytest.mark.parametrize("spread", [0, 0.3])
@pytest.mark.parametrize(("workers", "calls"), [(1, 30), (1, 300), (4, 300)])
def test_latency_leaves_out_the_queue_that_we_made(workers, calls, spread):
    server = Server(0.2, spread, workers=workers, network=0.001)
    assert 0.17 < statistics.mean(latencies(server, calls)) < 0.3
    assert max(server.loads) > 5 * workers


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("spread", [0, 0.1, 0.5, 1])
@pytest.mark.parametrize(
    "slowness",
    [lambda n: 1, lambda n: 1 if n < 200 else 8, lambda n: 1 if n % 20 else 10],
    ids=["even", "slower later", "stragglers"],
)
def test_latency_of_a_parallel_server_is_as_it_was_timed(slowness, spread, seed):
    server = Server(0.2, spread, network=0, seed=seed)
    assert sum(latencies(server, 400, slowness)) == pytest.approx(server.worked, rel=0.05)


def test_full_speed_returns_after_an_overload():
    async def one(limiter):
        while True:
            ticket = await limiter.acquire("job", "task")
            if not 1 < asyncio.get_running_loop().time() < 16:
                await asyncio.sleep(0.5)
                return limiter.answered(ticket, timeout=300)
            await asyncio.sleep(NETWORK_SECONDS)
            limiter.failed(ticket, Failure.OVERLOADED, 0.25)
            await asyncio.sleep(0.25)

    async def main():
        limiter = Limiter(1000)
        await asyncio.gather(*(one(limiter) for _ in range(1000)))
        return asyncio.get_running_loop().time()

    assert on_virtual_time(main()) < 16 + 6
