"""Runs `promptgrove optimize` as a user would, against a simulated world over HTTP."""

import asyncio
import json
import time
from pathlib import Path
from typing import Any

import yaml
from aiohttp import test_utils

from benchmarks.arena.play import SEARCH_ROWS
from benchmarks.arena.server import Provider
from benchmarks.arena.world import SEED_PROMPT, World
from benchmarks.processes import COMMAND, variables

TEST_ROWS = 100


async def optimize_by_command(
    provider: Provider, folder: Path, search_calls: int
) -> tuple[float, dict[str, Any]]:
    """The process's seconds, and its result. Its data folder is `home` in `folder`."""
    async with test_utils.TestServer(provider.app()) as server:
        base_url = str(server.make_url("/v1"))
        experiment = _write_experiment(provider.world, folder, base_url, search_calls)
        start = time.monotonic()
        process = await asyncio.create_subprocess_exec(
            *(*COMMAND, "optimize", str(experiment), "--json"),
            env=variables(folder / "home"),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        output, errors = await process.communicate()
        seconds = time.monotonic() - start
    if process.returncode:
        raise SystemExit(errors.decode())
    return seconds, json.loads(output)


def _write_experiment(world: World, folder: Path, base_url: str, search_calls: int) -> Path:
    rows = [
        json.dumps({**row, "split": "train" if index < SEARCH_ROWS else "test"})
        for index, row in enumerate(world.rows(SEARCH_ROWS + TEST_ROWS))
    ]
    (folder / "tickets.jsonl").write_text("\n".join(rows))
    experiment = {
        "dataset": {"path": "tickets.jsonl", "expected": "queue"},
        "prompt": {"system": SEED_PROMPT, "user": "{{ticket}}"},
        "model": {"name": "task", "base_url": base_url},
        "evaluators": [{"function": "exact_match"}],
        "optimize": {
            "reflection_model": {"name": "reflect", "base_url": base_url},
            "max_calls": search_calls + 2 * TEST_ROWS,
            "test_rows": TEST_ROWS,
            "seed": world.seed,
        },
    }
    path = folder / "experiment.yaml"
    path.write_text(yaml.safe_dump(experiment))
    return path
