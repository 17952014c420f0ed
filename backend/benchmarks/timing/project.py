"""A user's files, and a data folder that holds them with three scored versions."""

import csv
import json
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.filling import answers, queue_of, store_answers, tickets
from benchmarks.timing.clocks import Doorbell
from promptgrove.datasets.changes.updating import Update, update_dataset
from promptgrove.experiments.comparing import plan_experiment
from promptgrove.experiments.files import read_experiment
from promptgrove.experiments.loading import load
from promptgrove.runs.schemas import RunRequest
from promptgrove.runs.service import prepare_run
from promptgrove.runtime import in_foreground
from promptgrove.tabular.files import read_table_file
from promptgrove.tabular.table import MAX_UPLOAD_BYTES, ReadOptions
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import Settings

COLUMNS = ["input", "expected", "category", "output", "human_label"]
CATEGORIES = 20
LABELLED = 10  # one row in this many
WRONG = 25  # expected answers, one in this many
TWICE = "The same ticket, with two answers"  # a suspect at any size
# In a new data folder: the file's own outputs, the prompt and the challenger.
DATASET, VERSIONS, PROMPT, CHALLENGER = 1, [1, 2, 3], 2, 3


@dataclass(frozen=True)
class Project:
    folder: Path
    rows: int
    files: list[Path]  # several, where one would pass the limit on a file's size
    doorbell: Doorbell

    @property
    def home(self) -> Path:
        return self.folder / "home"

    def experiment(self, seed: int = 0, **changes: Any) -> Path:
        """Another seed gives another comparison and optimizer run on the same outputs."""
        keys = {
            "dataset": {"path": self.files[0].name, "output": "output", "label": "human_label"},
            "prompt": {"system": "Route the ticket.", "user": "{{input}}"},
            "model": {"name": "task", "base_url": self.doorbell.base_url},
            "evaluators": ["exact_match"],
            "compare": {"challenger": {"system": "Name the queue."}, "seed": seed},
            "optimize": {"seed": seed},
        }
        path = self.folder / "experiment.yaml"
        path.write_text(json.dumps(keys | changes))
        return path


def make_project(folder: Path, rows: int, characters: int, doorbell: Doorbell) -> Project:
    lines = (
        [
            TWICE if number < 2 else text,
            _expected(number, queue),
            f"Depot {number % CATEGORIES}",
            output,
            _label(number, output == queue),
        ]
        for number, ((text, queue), output) in enumerate(
            zip(tickets(rows, characters), answers(rows, 0.6), strict=True)
        )
    )
    parts = int(1.2 * rows * characters / MAX_UPLOAD_BYTES) + 1
    files = [folder / f"tickets-{part}.csv" for part in range(parts)]
    for path in files:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([COLUMNS, *islice(lines, rows // parts + 1)])
    project = Project(folder, rows, files, doorbell)
    _fill(project)
    return project


def _expected(number: int, queue: str) -> str:
    """Some are wrong, for the suspects to be found."""
    return queue if number % WRONG != 1 else queue_of(number + 1)


def _label(number: int, is_right: bool) -> str:
    """People differ from the evaluator now and then."""
    passed = is_right != (number % 7 == 0)
    return "" if number % LABELLED else "pass" if passed else "fail"


def _fill(project: Project) -> None:
    with open_workspace(Settings(home=project.home, database_url=None)) as workspace:
        loaded = load(workspace, read_experiment(project.experiment()))
        for path in project.files[1:]:
            update_dataset(
                workspace, DATASET, Update(read_table_file(path, ReadOptions()), whole=False), ""
            )
        plan_experiment(workspace, loaded)
        for version, accuracy in ((PROMPT, 0.7), (CHALLENGER, 0.8)):
            texts = answers(project.rows, accuracy)
            store_answers(workspace, version, loaded.scorers[0].version_id, texts)
        in_foreground(workspace, None)(prepare_run(workspace, VERSIONS[0], RunRequest()))
