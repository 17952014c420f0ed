"""Seconds for a whole `promptgrove optimize` over HTTP, beside gepa's settings at 2,000 calls.

    python -m benchmarks.wall_time

Both sides get the same simulated delays and 64 calls in flight. Our time also holds the start of
the process, the import, the database and the final test; gepa calls its models in this process.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from statistics import fmean

from benchmarks.arena.command import optimize_by_command
from benchmarks.arena.gepa_player import ARMS, Models, optimize
from benchmarks.arena.play import CAPACITY
from benchmarks.arena.server import Provider
from benchmarks.arena.world import WORLDS, World
from benchmarks.calls import GEPA_CALLS

TASK_SECONDS, REFLECT_SECONDS = 0.05, 0.8
SEARCH_CALLS = (500, 1000)

Timing = tuple[float, float, int, int]  # seconds, true score, task calls, reflections


async def time_ours(world: World, folder: Path, calls: int) -> Timing:
    provider = Provider(world, TASK_SECONDS, REFLECT_SECONDS, CAPACITY)
    seconds, result = await optimize_by_command(provider, folder, calls)
    score = world.true_score("\n".join(m["content"] for m in result["candidate"]["messages"][:-1]))
    return seconds, score, provider.stats["task_calls"], provider.stats["reflect_calls"]


def time_gepa(world: World, arm: str) -> Timing:
    models = Models(world, ARMS[arm].memoise, TASK_SECONDS, REFLECT_SECONDS)
    start = time.monotonic()
    prompt = optimize(models, ARMS[arm], GEPA_CALLS)
    seconds, spent = time.monotonic() - start, models.spent
    return seconds, world.true_score(prompt), spent["task_calls"], spent["reflect_calls"]


def report(title: str, timings: list[Timing]) -> float:
    seconds, score, calls, reflections = map(fmean, zip(*timings, strict=True))
    each = " ".join(f"{timing[0]:.1f}" for timing in timings)
    print(f"{title},{seconds:.1f},{each},{score:.3f},{calls:.0f},{reflections:.0f}", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--world", choices=WORLDS, default="rules")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--arms", nargs="*", choices=ARMS, default=list(ARMS))
    args = parser.parse_args()
    worlds = [World(WORLDS[args.world], seed) for seed in range(args.seeds)]

    print("optimizer,mean_seconds,seconds,true_score,task_calls,reflections")
    ours = {}
    for calls in SEARCH_CALLS:
        timings = []
        for world in worlds:
            with tempfile.TemporaryDirectory() as folder:
                timings.append(asyncio.run(time_ours(world, Path(folder), calls)))
        ours[calls] = report(f"promptgrove {calls}", timings)
    for arm in args.arms:
        theirs = report(f"gepa {arm}", [time_gepa(world, arm) for world in worlds])
        shares = ", ".join(f"{own / theirs:.2f} at {calls} calls" for calls, own in ours.items())
        print(f"# our share of that time: {shares}")


if __name__ == "__main__":
    main()
