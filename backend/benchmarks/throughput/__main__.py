"""cd backend && python -m benchmarks.throughput [peers] [limits] [scale]

Every run starts a new process on an empty data folder. For the peers, give --inspect and --dspy
the Python of an environment that has `inspect-ai openai`, and one that has `dspy`.
"""

import argparse
import asyncio
import csv
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.arena.world import SEED_PROMPT, WORLDS, World
from benchmarks.processes import variables
from benchmarks.throughput.provider import Limits, serving


@dataclass(frozen=True)
class Case:
    rows: int
    limits: Limits
    in_flight: int | None = None  # what the tool is told; otherwise it runs on its defaults
    peer: str | None = None


CASES = {
    "peers": [
        Case(1000, Limits(0.5, capacity=64), peer="inspect"),
        Case(3000, Limits(), in_flight=64, peer="dspy"),
    ],
    "limits": [
        Case(200, Limits(0.5, capacity=4)),
        Case(5000, Limits(0.5, capacity=500)),
        Case(600, Limits(0.5, per_minute=1200)),
        Case(400, Limits(0.2, slots=4)),
    ],
    "scale": [Case(10_000, Limits()), Case(100_000, Limits())],
}


def write_experiment(folder: Path, world: World, case: Case, base_url: str) -> None:
    with (folder / "rows.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["ticket", "queue"])
        writer.writeheader()
        writer.writerows(world.rows(case.rows))
    (folder / "prompt.txt").write_text(SEED_PROMPT)
    experiment = {
        "dataset": {"path": "rows.csv", "expected": "queue"},
        "prompt": {"system": SEED_PROMPT, "user": "{{ticket}}"},
        "model": {"name": "task", "base_url": base_url, "max_concurrency": case.in_flight},
        "evaluators": [{"function": "exact_match"}],
    }
    (folder / "experiment.yaml").write_text(json.dumps(experiment))


def timed(command: list[str], folder: Path) -> str:
    environment = variables(folder / "home")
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
    score = json.loads(out.read_text().splitlines()[-1])["score"]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB, score {score:.3f}"


async def measure(case: Case, peer_python: str | None = None) -> str:
    world = World(WORLDS["rules"], 0)
    async with serving(world, case.limits) as (base_url, stats):
        command = [sys.executable, "-m", "promptgrove", "eval", "experiment.yaml", "--json"]
        if peer_python and case.peer:
            command = [peer_python, str(Path(__file__).with_name("peers.py")), case.peer, base_url]
            command += [str(case.in_flight)] if case.in_flight else []
        with TemporaryDirectory() as folder:
            write_experiment(Path(folder), world, case, base_url)
            figures = await asyncio.to_thread(timed, command, Path(folder))
    calls, refused = stats["task_calls"], stats["status_429"]
    share = refused / (calls + refused)
    return f"{figures}, {calls:,} calls, {share:.1%} refused, peak {stats['peak_open']} in flight"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("groups", nargs="+", choices=CASES)
    parser.add_argument("--inspect", metavar="PYTHON")
    parser.add_argument("--dspy", metavar="PYTHON")
    arguments = parser.parse_args()
    for group in arguments.groups:
        for case in CASES[group]:
            print(f"{case.rows:,} rows, {case.limits}")
            print(f"  promptgrove: {asyncio.run(measure(case))}", flush=True)
            if case.peer and (python := getattr(arguments, case.peer)):
                print(f"  {case.peer}: {asyncio.run(measure(case, python))}", flush=True)


if __name__ == "__main__":
    main()
