"""Rows as they stood at a revision.

A `Dataset` is a snapshot: whoever holds one, such as a job, reads the rows of its revision, however
they are edited meanwhile. A row keeps its position for good, also once it is deleted.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import repeat, zip_longest
from typing import Any, NamedTuple, TypeVar

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Select, Text, cast, null, select, true
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col

from promptgrove.core.data.edit_marks import Edits
from promptgrove.core.errors import NotFoundError
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset, DatasetRow, PastRow, Revision, Shape

Key = TypeVar("Key")

PAGE_ROWS = 500
BULK_ROWS = 5000  # in one statement, where all rows are in memory anyway
_FLAGS, _JSON = ("is_test", "is_deleted", "edited_late"), ("cells", "edits")


class State(NamedTuple):
    position: int
    is_test: bool
    category: str | None
    duplicate_key: str
    cells: list[str]
    is_deleted: bool
    edits: Edits | None
    edited_late: bool

    def named(self, columns: list[str]) -> dict[str, str]:
        """A row that is older than a column lacks a cell for it."""
        return dict(zip_longest(columns, self.cells[: len(columns)], fillvalue=""))


def dataset_at(session: Session, dataset_id: int, revision: int | None) -> Dataset:
    """By default, as it is now."""
    dataset = require(session, Dataset, dataset_id)
    if revision is None or revision == dataset.revision:
        return dataset
    stored = session.get(Revision, (dataset_id, revision))
    if stored is None:
        raise NotFoundError(f"The dataset has no revision {revision}.")
    then = stored.model_dump(include=set(Shape.model_fields))
    then["revision"] = revision
    return Dataset(**dataset.model_dump() | then)


def states_at(
    session: Session, dataset: Dataset, positions: Collection[int], *, cells: bool = True
) -> dict[int, State]:
    """By position, of those that the dataset has."""
    states: dict[int, State] = {}
    now = _fields(DatasetRow, col(DatasetRow.changed_in), dataset, cells)
    for page in pages(positions, BULK_ROWS):
        found, changed_in = _read(session, now.where(among(col(DatasetRow.position), page)))
        states |= {state.position: state for state in found}
        if max(changed_in, default=0) > dataset.revision:
            later = [
                s.position for s, n in zip(found, changed_in, strict=True) if n > dataset.revision
            ]
            until = col(PastRow.until)
            then = _fields(PastRow, until, dataset, cells).where(until > dataset.revision)
            earliest_last = then.where(among(col(PastRow.position), later)).order_by(until.desc())
            for state in _read(session, earliest_last)[0]:
                following = states[state.position]
                states[state.position] = state._replace(cells=state.cells or following.cells)
    return states


def changed_between(
    session: Session, dataset_id: int, earlier: int, later: int | None = None
) -> list[int]:
    """The positions that a revision after `earlier` changed, without those that it only added."""
    query = select(col(PastRow.position)).where(
        col(PastRow.dataset_id) == dataset_id,
        col(PastRow.until) > earlier,
        true() if later is None else col(PastRow.until) <= later,
    )
    return sorted(set(session.connection().scalars(query)))


def is_live(dataset: Dataset) -> ColumnElement[bool]:
    """For a query of the present rows. Without deleted ones, it stays within their index."""
    return ~col(DatasetRow.is_deleted) if dataset.deleted_count else true()


def pages(keys: Iterable[Key], size: int = PAGE_ROWS) -> Iterator[Sequence[Key]]:
    """As many at a time as one query may name."""
    ordered = keys if isinstance(keys, Sequence) else list(keys)
    return (ordered[start : start + size] for start in range(0, len(ordered), size))


def among(position: Mapped[int], positions: Collection[int]) -> ColumnElement[bool]:
    low, high = min(positions, default=1), max(positions, default=0)
    # A range is far quicker to send than a list.
    is_whole_range = len(set(positions)) == high - low + 1
    return position.between(low, high) if is_whole_range else position.in_(positions)


def _read(session: Session, query: Select[Any]) -> tuple[list[State], Sequence[int]]:
    """With each one's revision. Converting the driver's tuples by column takes half the time."""
    if not (found := session.connection().execute(query).cursor.fetchall()):
        return [], []
    *fields, revisions = zip(*found, strict=True)
    columns: dict[str, Any] = dict(zip(State._fields, fields, strict=True))
    for name in _FLAGS:
        columns[name] = map(bool, columns[name])
    for name in _JSON:
        columns[name] = from_json(f"[{','.join([text or 'null' for text in columns[name]])}]")
    return list(map(tuple.__new__, repeat(State), zip(*columns.values(), strict=True))), revisions


def _fields(
    table: type[DatasetRow | PastRow], revision: Mapped[int], dataset: Dataset, cells: bool
) -> Select[Any]:
    fields = {name: getattr(table, name) for name in State._fields}
    fields |= {name: cast(fields[name], Text) for name in _JSON} | (
        {} if cells else {"cells": null()}
    )
    own = select(*fields.values(), revision).where(col(table.dataset_id) == dataset.id)
    # Beside a range of positions, a second bound could mislead the planner.
    return own.where(col(table.position) + 0 <= dataset.row_count)
