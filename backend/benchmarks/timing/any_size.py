"""What does not depend on a dataset's size: start-up, and opening a long optimizer run."""

import asyncio
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from benchmarks.arena.command import optimize_by_command
from benchmarks.arena.server import Provider
from benchmarks.arena.world import WORLDS, World
from benchmarks.browsing import browsing, seconds_to_show, serving
from benchmarks.processes import COMMAND, variables
from benchmarks.timing.clocks import seconds
from benchmarks.timing.in_page import VERDICT

SEARCH_CALLS = 8000  # gives over 300 candidates
TRIES = 5


def timings(folder: Path) -> Iterator[tuple[str, float]]:
    home = folder / "home"
    provider = Provider(World(WORLDS["rules"]))
    result = asyncio.run(optimize_by_command(provider, folder, SEARCH_CALLS))[1]
    run = f"Opening a run with {result['candidates']} candidates"

    def command(*words: str) -> float:
        return seconds(
            lambda: subprocess.run(
                [*COMMAND, *words], env=variables(home), capture_output=True, check=True
            )
        )

    def start_server() -> float:
        started = time.monotonic()
        with serving(home):
            return time.monotonic() - started

    yield "`promptgrove --help`", _usual(lambda: command("--help"))
    yield "The server, until it answers", _usual(start_server)
    with serving(home) as url, browsing(url) as page:
        address = "/datasets/1/optimize/1"
        yield f"{run}: page", _usual(lambda: seconds_to_show(page, address, VERDICT))
        address = f"{url}/api/optimizations/1"
        yield f"{run}: HTTP", _usual(lambda: seconds(lambda: urlopen(address).read()))
    yield f"{run}: `promptgrove leaderboard`", _usual(lambda: command("leaderboard"))


def _usual(measure: Callable[[], float]) -> float:
    return median(measure() for _ in range(TRIES))
