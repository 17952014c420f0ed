"""Rows as they stood at a revision.

A `Dataset` is a snapshot: whoever holds one, such as a job, reads the rows of its revision, however
they are edited meanwhile. A row keeps its position for good, also once it is deleted.
"""

from collections.abc import Collection, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, null, select, true
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col

from promptgrove.core.data.edit_marks import Edits
from promptgrove.core.errors import NotFoundError
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset, DatasetRow, PastRow, Revision, Shape

PAGE_ROWS = 500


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
    run, states = session.connection().execute, {}
    now = _fields(DatasetRow, dataset, cells).add_columns(col(DatasetRow.changed_in))
    then = _fields(PastRow, dataset, cells).where(col(PastRow.until) > dataset.revision)
    for page in pages(positions):
        later = []
        for found in run(now.where(among(col(DatasetRow.position), page))).all():
            states[found[0]] = State._make(found[:-1])
            if found[-1] > dataset.revision:
                later.append(found[0])
        if later:
            past = then.where(among(col(PastRow.position), later))
            earliest_last = run(past.order_by(col(PastRow.until).desc()))
            for state in map(State._make, earliest_last.all()):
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


def pages(positions: Collection[int]) -> Iterator[Collection[int]]:
    ordered = positions if isinstance(positions, range) else list(positions)
    return (ordered[start : start + PAGE_ROWS] for start in range(0, len(ordered), PAGE_ROWS))


def among(position: Mapped[int], positions: Collection[int]) -> ColumnElement[bool]:
    low, high = min(positions, default=1), max(positions, default=0)
    # A range is far quicker to send than a list.
    is_whole_range = len(set(positions)) == high - low + 1
    return position.between(low, high) if is_whole_range else position.in_(positions)


def _fields(table: type[DatasetRow | PastRow], dataset: Dataset, cells: bool) -> Select[Any]:
    fields = (getattr(table, n) if cells or n != "cells" else null() for n in State._fields)
    own = select(*fields).where(col(table.dataset_id) == dataset.id)
    # Beside a range of positions, a second bound could mislead the planner.
    return own.where(col(table.position) + 0 <= dataset.row_count)
