"""The features through an experiment file: as commands, and as Python calls after the import.

Each of these hashes the dataset's file, to see whether it has changed.
"""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from benchmarks.processes import COMMAND, variables
from benchmarks.timing.clocks import Timings, seconds
from benchmarks.timing.project import Project
from promptgrove import PromptgroveError, api

Run = Callable[[Path, str, Path, dict[str, Path]], object]  # data folder, command, file, options


def as_command(home: Path, command: str, experiment: Path, options: dict[str, Path]) -> None:
    words = [*COMMAND, command, str(experiment), *(f"--{k}={v}" for k, v in options.items())]
    finished = subprocess.run(words, env=variables(home), capture_output=True, text=True)
    if finished.returncode:
        raise PromptgroveError(finished.stderr)


def as_call(home: Path, command: str, experiment: Path, options: dict[str, Path]) -> None:
    with patch.dict(os.environ, variables(home)):
        getattr(api, "evaluate" if command == "eval" else command)(experiment, **options)


def timings(project: Project, run: Run, seed: int) -> Timings:
    if len(project.files) > 1:
        return

    def timed(command: str, **options: Path) -> float:
        return seconds(lambda: run(project.home, command, project.experiment(seed), options))

    def optimize() -> None:
        with suppress(PromptgroveError):  # the provider refuses its first call
            timed("optimize")

    bare = project.experiment(prompt=None, evaluators=[])
    yield "Import", seconds(lambda: run(project.folder / f"new-{seed}", "eval", bare, {}))
    yield "Comparison", timed("compare")
    yield "Report, all four files", timed("compare", report=project.folder / "report")
    yield "Agreement", timed("agreement")
    yield "Export", timed("eval", export=project.folder / "export.csv")
    yield "Starting an optimization", project.doorbell.seconds_until_rung(optimize)
