"""`promptgrove eval` as a multiple of the least that the same work can take."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.throughput.provider import Limits
from benchmarks.throughput.runs import Case, Command, Timing, evaluate, experiment, measure

IN_FLIGHT = 64
Pair = tuple[Timing, Timing]  # ours, and the floor's just after it


def bare_loop(base_url: str) -> list[str]:
    return [sys.executable, str(Path(__file__).with_name("bare.py")), base_url, str(IN_FLIGHT)]


def imports(_base_url: str) -> list[str]:
    return [sys.executable, "-c", "import sqlmodel, aiohttp, numpy"]


def beside_a_bare_loop(case: Case, runs: int) -> list[Pair]:
    pairs = [(measure(case, evaluate), measure(case, bare_loop)) for _ in range(runs)]
    for ours, floor in pairs:
        if (ours.calls, ours.score) != (floor.calls, floor.score):
            sys.exit(f"The two did different work: {ours}; {floor}")
    return pairs


async def again(floor: Command, runs: int) -> list[Pair]:
    async with experiment(Case(20, Limits())) as timed:
        every = [await asyncio.to_thread(timed, c) for c in (evaluate, floor) * (runs + 1)]
    if any(timing.calls for timing in every[1:]):
        sys.exit("A finished evaluation called the model again.")
    return list(zip(every[2::2], every[3::2], strict=True))


def report(work: str, floor: str, pairs: Sequence[Pair]) -> None:
    ours, least = (median(timing.seconds for timing in side) for side in zip(*pairs, strict=True))
    ratios = [a.seconds / b.seconds for a, b in pairs]
    cpu = median(a.cpu_seconds / b.cpu_seconds for a, b in pairs)
    print(
        f"{work}\n  {ours:.2f} s, against {least:.2f} s for {floor}: {ours / least:.2f} times "
        f"(medians of {len(pairs)}; single runs {min(ratios):.2f} to {max(ratios):.2f}; "
        f"CPU {cpu:.2f} times)",
        flush=True,
    )


def report_all() -> None:
    # First, since its untimed runs also warm the caches for the others.
    finished = asyncio.run(again(imports, runs=11))
    instant = beside_a_bare_loop(Case(3000, Limits(), IN_FLIGHT), runs=7)
    report("3,000 instant replies, all stored", "a bare aiohttp loop", instant)
    limited = beside_a_bare_loop(Case(1000, Limits(0.5, capacity=IN_FLIGHT)), runs=3)
    report(
        f"1,000 rows at 0.5 s a call, refused above {IN_FLIGHT} in flight",
        "a bare loop that is told the limit",
        limited,
    )
    report("A finished 20-row eval, again", "importing sqlmodel, aiohttp and numpy", finished)
