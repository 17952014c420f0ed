"""The features through an experiment file: as commands, and as Python calls after the import.

Each of these hashes the dataset's file, to see whether it has changed.
"""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import promptgrove
from benchmarks.processes import COMMAND, variables
from benchmarks.timing.clocks import Timings, seconds
from benchmarks.timing.project import DATASET, Project


class Way(NamedTuple):
    """How one feature is asked for."""

    words: list[object]
    call: Callable[[], object] | None


Run = Callable[[Path, Way], object]  # in this data folder


def as_command(home: Path, way: Way) -> None:
    words = [*COMMAND, *map(str, way.words)]
    finished = subprocess.run(words, env=variables(home), capture_output=True, text=True)
    if finished.returncode:
        raise promptgrove.PromptgroveError(finished.stderr)


def as_call(home: Path, way: Way) -> None:
    with patch.dict(os.environ, variables(home)):
        assert way.call
        way.call()


def on_file(command: str, function: Callable[..., object], file: Path, **options: Any) -> Way:
    flags = [f"--{name}={value}" for name, value in options.items()]
    return Way([command, file, *flags], lambda: function(file, **options))


def timings(project: Project, run: Run, seed: int) -> Timings:
    if len(project.files) > 1:
        return

    def timed(command: str, function: Callable[..., object], **options: Path) -> float:
        way = on_file(command, function, project.experiment(seed), **options)
        return seconds(lambda: run(project.home, way))

    def on_dataset(command: str, method: str, *arguments: object, words: str = "") -> float:
        def call() -> None:
            getattr(promptgrove.open_dataset(DATASET), method)(*arguments)

        way = Way(["dataset", command, DATASET, *words.split()], call)
        return seconds(lambda: run(project.home, way))

    def optimize() -> None:
        with suppress(promptgrove.PromptgroveError):  # the provider refuses its first call
            timed("optimize", promptgrove.optimize)

    bare = on_file("eval", promptgrove.evaluate, project.experiment(prompt=None, evaluators=[]))
    yield "Import", seconds(lambda: run(project.folder / f"new-{seed}", bare))
    yield "Insights", timed("insights", promptgrove.get_insights)
    yield "Suspect rows", timed("suspects", promptgrove.find_suspects)
    yield "Comparison", timed("compare", promptgrove.compare)
    report, export = project.folder / "report", project.folder / "export.csv"
    yield "Report, all four files", timed("compare", promptgrove.compare, report=report)
    yield "Agreement", timed("agreement", promptgrove.agreement)
    yield "Export", timed("eval", promptgrove.evaluate, export=export)
    if run is as_command:
        yield "Past runs", seconds(lambda: run(project.home, Way(["runs"], None)))
    yield "Editing a cell", on_dataset("edit", "edit", 1, {"category": "X"}, words="1 category=X")
    yield "History", on_dataset("history", "history")
    yield "Undoing an edit", on_dataset("undo", "undo")
    yield "Starting an optimization", project.doorbell.seconds_until_rung(optimize)
