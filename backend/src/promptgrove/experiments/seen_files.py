"""The rows that a winner was fitted to, in a file that is committed with it.

Another data folder, as in CI, knows nothing of the search, and would judge the winner on its rows.
"""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from promptgrove.core.data.row_marks import Marks
from promptgrove.core.errors import InputError
from promptgrove.core.schemas.base import Lazy
from promptgrove.core.text.digests import fingerprint
from promptgrove.datasets.marked_rows import mark_rows
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset
from promptgrove.experiments.files import ExperimentFile
from promptgrove.tabular.files import read_bytes
from promptgrove.verdicts.seen import record_marks, unread_rows

ABOUT = "Digests of the rows that a search has read. Verdicts leave them out. Commit this file."


class _SeenFile(Lazy):
    rows: Marks


def seen_path(experiment: Path) -> Path:
    return experiment.resolve().with_suffix(".seen.json")


def is_in_a_repository(path: Path) -> bool:
    return any((folder / ".git").exists() for folder in path.resolve().parents)


def seen_text(database: Database, dataset: Dataset, winner: object) -> str:
    """The winner is named so that a second search on the same rows changes the file too."""
    read = (np.flatnonzero(~unread_rows(database, dataset)) + 1).tolist()
    rows = asdict(mark_rows(database, dataset, read))
    return json.dumps({"about": ABOUT, "winner": fingerprint(winner), "rows": rows}) + "\n"


def take_in_seen_rows(database: Database, file: ExperimentFile) -> None:
    """Unless the baseline's commit had the same file: then the search favours neither side."""
    path = seen_path(file.path)
    if not file.is_on_disk or not path.is_file():
        return
    data = read_bytes(path)
    if file.earlier and file.earlier.commit.holds(path, data):
        return
    try:
        record_marks(database, _SeenFile.model_validate_json(data).rows, "search")
    except ValidationError:
        raise InputError(
            f"{path.name} is damaged, as by a merge. Take it from the branch whose prompt you kept."
        ) from None
