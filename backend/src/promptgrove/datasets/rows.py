"""Stored rows, as the other features read them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import Session, col

from promptgrove.core.data.edit_marks import Edits, of_roles
from promptgrove.core.errors import NotFoundError
from promptgrove.datasets.states import PAGE_ROWS, among, is_live, pages, states_at
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset, DatasetRow

__all__ = ["PAGE_ROWS", "among", "pages"]  # features read rows by pages

SAMPLE_ROWS = 2000
NO_EDITS: Edits = {}


class Row(NamedTuple):
    position: int
    is_test: bool
    category: str | None
    cells: dict[str, str]
    expected: str | None
    edits: Edits = NO_EDITS  # its cells' and its dataset's roles'
    is_deleted: bool = False


def load_rows(session: Session, dataset: Dataset, positions: Collection[int]) -> list[Row]:
    """The rows at these positions, in that order, as they were at the dataset's revision."""
    columns, expected = dataset.columns, dataset.roles.get("expected")
    states, roles, rows = states_at(session, dataset, positions), of_roles(dataset.role_edits), []
    for position in positions:
        if (state := states.get(position)) is None:
            raise NotFoundError(f"The dataset has no row {position}.")
        cells, edits = state.named(columns), {**roles, **state.edits} if state.edits else roles
        answer = cells[expected] if expected else None
        rows.append(
            Row(position, state.is_test, state.category, cells, answer, edits, state.is_deleted)
        )
    return rows


def each_row(database: Database, dataset: Dataset, positions: Collection[int]) -> Iterator[Row]:
    """Only a page of them is in memory at a time."""
    for page in pages(positions):
        with database.read() as session:
            rows = load_rows(session, dataset, page)
        yield from rows


def search_positions(session: Session, dataset: Dataset) -> list[int]:
    query = select(col(DatasetRow.position)).where(
        col(DatasetRow.dataset_id) == dataset.id, ~col(DatasetRow.is_test), is_live(dataset)
    )
    return list(session.connection().scalars(query.order_by(col(DatasetRow.position))))


def sample_of_search_rows(session: Session, dataset: Dataset) -> list[Row]:
    """Spread over the file, which may be sorted by its answers."""
    positions = search_positions(session, dataset)
    return load_rows(session, dataset, positions[:: len(positions) // SAMPLE_ROWS + 1])
