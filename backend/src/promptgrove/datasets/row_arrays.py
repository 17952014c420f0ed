"""Facts about all of a dataset's rows, by index. Deleted rows keep their places."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, select
from sqlmodel import col

from promptgrove.core.data.edit_marks import Reads, of_roles
from promptgrove.datasets.states import changed_between, states_at
from promptgrove.db.arrays import Flags, Integers, fetch_array, ids_found
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset, DatasetRow

CACHED_DATASETS = 16
CACHED_REVISIONS = 3  # of each: the present one, and those that jobs are at work on
_INDEXED = {"is_test": "?", "duplicate_key": "S16"}
_FLAGS = ("is_deleted", "edited_late")


@dataclass(frozen=True)
class _Facts:
    arrays: dict[str, NDArray[Any]]  # by the field of a row's state
    edits: dict[str, Integers]  # by column, of those that have been edited

    @cached_property
    def twins(self) -> Integers:
        # As numbers, which sort many times as fast as their digits.
        keys = np.frombuffer(bytes.fromhex(self.arrays["duplicate_key"].tobytes().decode()), "u8")
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        twins: Integers = first[group]
        return twins


@dataclass
class _Known:
    revisions: dict[int, _Facts] = field(default_factory=dict)
    lock: Lock = field(default_factory=Lock)


_NO_FACTS = _Facts(
    {name: np.zeros(0, kind) for name, kind in (_INDEXED | dict.fromkeys(_FLAGS, "?")).items()}, {}
)


def rows_where(
    database: Database, dataset_id: int, rows: int, condition: ColumnElement[bool]
) -> Flags:
    """Of the rows as they are now."""
    query = select(col(DatasetRow.position)).where(_between(dataset_id, 1, rows), condition)
    flags = np.zeros(rows, bool)
    flags[ids_found(database, query) - 1] = True
    return flags


def live_flags(database: Database, dataset: Dataset) -> Flags:
    """The rows that have not been deleted."""
    if not dataset.deleted_count:
        return np.ones(dataset.row_count, bool)
    return ~_facts(database, dataset).arrays["is_deleted"]


def live_positions(database: Database, dataset: Dataset) -> list[int]:
    positions: list[int] = (np.flatnonzero(live_flags(database, dataset)) + 1).tolist()
    return positions


def test_flags(database: Database, dataset: Dataset) -> Flags:
    """A deleted row keeps its side."""
    return _facts(database, dataset).arrays["is_test"]


def row_keys(database: Database, dataset: Dataset) -> NDArray[np.bytes_]:
    """The digest of each row's inputs."""
    return _facts(database, dataset).arrays["duplicate_key"]


def first_twins(database: Database, dataset: Dataset) -> Integers:
    """For each row, the index of the first row that has the same input."""
    return _facts(database, dataset).twins


def late_edits(database: Database, dataset: Dataset) -> Flags:
    """The rows that stand edited or deleted, by a change made when they had outputs."""
    return _facts(database, dataset).arrays["edited_late"]


def bases(database: Database, dataset: Dataset, reads: Reads) -> Integers:
    """For each row, the basis that a result must have if it reads these."""
    found = np.full(dataset.row_count, reads.basis(of_roles(dataset.role_edits)), np.int64)
    for name, marks in _facts(database, dataset).edits.items() if dataset.revision > 1 else ():
        if reads.covers(name):
            found ^= marks
    return found


@lru_cache(CACHED_DATASETS)
def _known(_database: Database, _dataset_id: int) -> _Known:
    return _Known()


def _facts(database: Database, dataset: Dataset) -> _Facts:
    known = _known(database, dataset.id)
    with known.lock:
        facts = known.revisions.pop(dataset.revision, None)
        if facts is None:
            earlier = max((n for n in known.revisions if n < dataset.revision), default=0)
            facts = _brought_up(database, dataset, known.revisions.get(earlier, _NO_FACTS), earlier)
        known.revisions[dataset.revision] = facts
        if len(known.revisions) > CACHED_REVISIONS:
            del known.revisions[next(iter(known.revisions))]
        return facts


def _brought_up(database: Database, dataset: Dataset, old: _Facts, revision: int) -> _Facts:
    """From the facts of an earlier revision, so that an edit costs one row and not all."""
    first = len(old.arrays["is_test"]) + 1
    query = select(*(getattr(DatasetRow, name) for name in _INDEXED))
    query = query.where(_between(dataset.id, first, dataset.row_count))
    added = fetch_array(database, query.order_by(col(DatasetRow.position)), _INDEXED)
    arrays = {name: np.concatenate([old.arrays[name], added[name]]) for name in _INDEXED}
    arrays |= {name: np.pad(old.arrays[name], (0, len(added))) for name in _FLAGS}
    edits = {name: np.pad(marks, (0, len(added))) for name, marks in old.edits.items()}
    # These come second, and so take back whatever was edited while the others were read.
    with database.read() as session:
        changed = changed_between(session, dataset.id, revision)
        states = states_at(session, dataset, changed, cells=False).values()
    indexes = [state.position - 1 for state in states]
    for name, array in arrays.items():
        array[indexes] = [getattr(state, name) for state in states]
    for name in edits.keys() | {name for state in states for name in state.edits or ()}:
        marks = edits.setdefault(name, np.zeros(dataset.row_count, np.int64))
        marks[indexes] = [(state.edits or {}).get(name, 0) for state in states]
    return _Facts(arrays, edits)


def _between(dataset_id: int, first: int, last: int) -> ColumnElement[bool]:
    own = col(DatasetRow.dataset_id) == dataset_id
    return own & col(DatasetRow.position).between(first, last)
