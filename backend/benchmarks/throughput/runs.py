"""One timed process, in a folder with an experiment, against the simulated provider."""

import asyncio
import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.arena.world import SEED_PROMPT, WORLDS, World
from benchmarks.processes import COMMAND, variables
from benchmarks.throughput.provider import Limits, serving

Command = Callable[[str], list[str]]  # from the provider's base_url


@dataclass(frozen=True)
class Case:
    rows: int
    limits: Limits
    in_flight: int | None = None  # what the tool is told; otherwise it runs on its defaults
    peer: str | None = None


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float
    score: float | None
    calls: int
    refused: int
    peak_in_flight: int

    def __str__(self) -> str:
        share = self.refused / max(1, self.calls + self.refused)
        return (
            f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:.0f} MB, "
            f"score {self.score:.3f}, {self.calls:,} calls, {share:.1%} refused, "
            f"peak {self.peak_in_flight} in flight"
        )


def evaluate(_base_url: str) -> list[str]:
    return [*COMMAND, "eval", "experiment.yaml", "--json"]


@asynccontextmanager
async def experiment(case: Case) -> AsyncIterator[Callable[[Command], Timing]]:
    """A function that times a command on one new data folder. Call it in a thread."""
    world = World(WORLDS["rules"], 0)
    async with serving(world, case.limits) as (base_url, stats):
        with TemporaryDirectory() as name:
            folder = Path(name)
            _write_experiment(folder, world, case, base_url)

            def timed(command: Command) -> Timing:
                stats.clear()
                figures = _run(command(base_url), folder)
                counts = stats["task_calls"], stats["status_429"], stats["peak_open"]
                return Timing(*figures, *counts)

            yield timed


def measure(case: Case, command: Command) -> Timing:
    async def once() -> Timing:
        async with experiment(case) as timed:
            return await asyncio.to_thread(timed, command)

    return asyncio.run(once())


def _write_experiment(folder: Path, world: World, case: Case, base_url: str) -> None:
    with (folder / "rows.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["ticket", "queue"])
        writer.writeheader()
        writer.writerows(world.rows(case.rows))
    (folder / "prompt.txt").write_text(SEED_PROMPT)
    keys = {
        "dataset": {"path": "rows.csv", "expected": "queue"},
        "prompt": {"system": SEED_PROMPT, "user": "{{ticket}}"},
        "model": {"name": "task", "base_url": base_url, "max_concurrency": case.in_flight},
        "evaluators": [{"function": "exact_match"}],
    }
    (folder / "experiment.yaml").write_text(json.dumps(keys))


def _run(command: list[str], folder: Path) -> tuple[float, float, float, float | None]:
    environment = variables(folder / "home")
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile the source
    out, err = folder / "out", folder / "err"
    with out.open("w") as stdout, err.open("w") as stderr:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=stdout, stderr=stderr
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if status:
        sys.exit(err.read_text())
    lines = out.read_text().splitlines()
    score = json.loads(lines[-1])["score"] if lines else None
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds, usage.ru_utime + usage.ru_stime, megabytes, score
