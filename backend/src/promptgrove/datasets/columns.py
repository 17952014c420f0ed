"""One column of all of a dataset's rows, by index, without loading the other cells."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select
from sqlmodel import col

from promptgrove.datasets.states import changed_between, dataset_at, states_at
from promptgrove.db.arrays import fetch_array
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset, DatasetRow

CACHED_COLUMNS = 8


def column_of(database: Database, dataset: Dataset, name: str) -> NDArray[np.object_]:
    place = dataset.columns.index(name)
    return _column(database, dataset.id, dataset.row_count, dataset.revision, place)


def category_column(database: Database, dataset: Dataset) -> NDArray[np.object_]:
    """Blank for a row that has none."""
    if not dataset.roles["category"]:
        return np.full(dataset.row_count, "", object)
    return _column(database, dataset.id, dataset.row_count, dataset.revision, None)


@lru_cache(CACHED_COLUMNS)
def _column(
    database: Database, dataset_id: int, rows: int, revision: int, place: int | None
) -> NDArray[np.object_]:
    cell: Any = DatasetRow.category if place is None else col(DatasetRow.cells)[place].as_string()
    query = select(func.coalesce(cell, "")).where(
        col(DatasetRow.dataset_id) == dataset_id, col(DatasetRow.position) <= rows
    )
    cells = fetch_array(database, query.order_by(col(DatasetRow.position)), {"cell": "O"})["cell"]
    with database.read() as session:  # a job's result is of the rows that it began on
        then = dataset_at(session, dataset_id, revision)
        earlier = states_at(session, then, changed_between(session, dataset_id, revision))
    for position, state in earlier.items():
        text = state.category if place is None else state.named(then.columns)[then.columns[place]]
        cells[position - 1] = text or ""
    return cells
