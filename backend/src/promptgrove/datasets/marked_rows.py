"""Where the rows that readings and looks have marked lie in a dataset."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from sqlmodel import Session, col, select

from promptgrove.core.data.roles import Roles
from promptgrove.core.data.row_marks import Marks, RowIndex, marks_of
from promptgrove.core.data.splits import input_columns
from promptgrove.datasets.row_arrays import CACHED_DATASETS, row_keys
from promptgrove.datasets.rows import each_row, pages
from promptgrove.datasets.states import State, dataset_at
from promptgrove.db.arrays import Integers
from promptgrove.db.database import Database, require
from promptgrove.db.tables.datasets import Dataset, PastRow
from promptgrove.db.tables.seen import Look, Reading


@dataclass
class _Found:
    index: RowIndex
    owners: Integers  # the index of the row that each of its entries is a form of
    # Marks never change, so each record is read and matched once.
    rows: dict[tuple[type, int], Integers] = field(default_factory=dict)

    def marked_by(self, marks: Marks) -> Integers:
        return np.unique(self.owners[np.fromiter(self.index.find(marks), np.int64)])


def inputs_of(dataset: Dataset) -> list[str]:
    return input_columns(dataset.columns, Roles.model_validate(dataset.roles))


def mark_rows(
    database: Database, dataset: Dataset, positions: Collection[int], columns: Collection[str] = ()
) -> Marks:
    """By default, by their inputs."""
    rows = each_row(database, dataset, positions)
    return marks_of(columns or inputs_of(dataset), (row.cells for row in rows))


def earlier_forms(
    database: Database, dataset: Dataset, positions: Collection[int]
) -> Iterator[dict[str, str]]:
    """The cells that these rows had before their inputs were corrected."""
    if dataset.revision == 1:
        return
    wanted, inputs = set(positions), set(inputs_of(dataset))
    for then, forms in _earlier_keys(database, dataset).items():
        with database.read() as session:
            snapshot = dataset_at(session, dataset.id, then)
        if inputs <= set(snapshot.columns):
            yield from (
                row.cells for row in each_row(database, snapshot, sorted(wanted & {*forms}))
            )


def _earlier_keys(database: Database, dataset: Dataset) -> dict[int, dict[int, str]]:
    """The keys that rows no longer have, by a revision in which they had them, and by position."""
    past = select(PastRow.position, PastRow.duplicate_key, PastRow.until)
    keys, by_revision = row_keys(database, dataset), defaultdict[int, dict[int, str]](dict)
    with database.read() as session:
        forms = {
            (position, key): until - 1
            for position, key, until in session.exec(past.filter_by(dataset_id=dataset.id))
            if position <= len(keys) and key.encode() != keys[position - 1]
        }
    for (position, key), then in forms.items():
        by_revision[then][position] = key
    return by_revision


def carry_readings(
    database: Database, session: Session, before: Dataset, dataset: Dataset, new: Sequence[State]
) -> None:
    """A row that was read stays so in its corrected form, in whatever dataset that turns up."""
    if not new or not (readings := session.exec(select(Reading.id)).all()):
        return
    corrected: Mapping[int, State] = {state.position - 1: state for state in new}
    found = marked_rows(database, before, Reading, readings)
    for reading, indexes in zip(readings, found, strict=True):
        if rows := [
            corrected[i].named(dataset.columns) for i in indexes.tolist() if i in corrected
        ]:
            old = require(session, Reading, reading)
            kept = old.model_dump(exclude={"id", "marks"})
            session.add(Reading(**kept, marks=asdict(marks_of(inputs_of(dataset), rows))))


def short_keys(keys: NDArray[np.bytes_]) -> NDArray[np.uint64]:
    """The digests as numbers, which sort several times as fast."""
    halves = np.ascontiguousarray(keys, "S16").view("<u8").reshape(-1, 2)
    mixed: NDArray[np.uint64] = halves[:, 0] * np.uint64(0x9E3779B97F4A7C15) + halves[:, 1]
    return mixed


def rows_with_keys(database: Database, dataset: Dataset, keys: Collection[str]) -> Integers:
    wanted = short_keys(np.array(list(keys), "S16"))
    return np.flatnonzero(np.isin(short_keys(row_keys(database, dataset)), wanted))


def rows_with_marks(database: Database, dataset: Dataset, marks: Marks) -> Integers:
    return _found(database, dataset.id, dataset.revision).marked_by(marks)


def marked_rows(
    database: Database, dataset: Dataset, table: type[Reading | Look], ids: Collection[int]
) -> list[Integers]:
    """For each of these records, the indexes of the dataset's rows that it marks."""
    if not ids:
        return []
    found = _found(database, dataset.id, dataset.revision)
    for page in pages([each for each in ids if (table, each) not in found.rows]):
        with database.read() as session:
            query = select(col(table.id), col(table.marks)).where(col(table.id).in_(page))
            records = session.exec(query).all()
        for each, marks in records:
            found.rows[table, each] = found.marked_by(Marks(**marks))
    return [found.rows[table, each] for each in ids]


@lru_cache(CACHED_DATASETS)
def _found(database: Database, dataset_id: int, revision: int) -> _Found:
    """A row is known by every input that it has had: correcting one does not make it unseen."""
    with database.read() as session:
        dataset = dataset_at(session, dataset_id, revision)
    inputs, keys = inputs_of(dataset), row_keys(database, dataset).astype(str).tolist()
    positions, keys_at = {revision: list(range(1, len(keys) + 1))}, {revision: keys}
    for then, forms in _earlier_keys(database, dataset).items():
        positions.setdefault(then, []).extend(forms)
        keys_at.setdefault(then, []).extend(forms.values())

    def read_inputs() -> Iterator[list[str]]:
        for then, own in positions.items():
            with database.read() as session:
                snapshot = dataset_at(session, dataset_id, then)
            for row in each_row(database, snapshot, own):
                yield [row.cells.get(name, "") for name in inputs]

    owners = np.fromiter(chain(*positions.values()), np.int64) - 1
    return _Found(RowIndex(inputs, list(chain(*keys_at.values())), read_inputs), owners)
