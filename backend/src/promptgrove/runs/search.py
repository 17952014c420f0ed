"""Finds the rows that hold a text, in the order that they are shown in.

A search can break off and go on at the next request. It reads no row twice, unless that has a new
output, so paging through the matches costs nothing.
"""

import math
from functools import lru_cache
from threading import Lock
from time import monotonic
from typing import NamedTuple

import numpy as np
from sqlalchemy import Text, cast, select
from sqlmodel import col

from promptgrove.datasets.signatures import surely_lacking
from promptgrove.datasets.states import among
from promptgrove.db.arrays import Flags, Integers, ids_found
from promptgrove.db.database import to_json
from promptgrove.db.matching import holds_text
from promptgrove.db.tables.datasets import DatasetRow
from promptgrove.db.tables.results import Output
from promptgrove.runs.arrays import any_by_row
from promptgrove.runs.sheet import Sheet

CACHED_SEARCHES = 32
FIRST_STEP, LARGEST_STEP = 200, 25_000  # rows; a query takes only so many parameters
STEP_SECONDS = 0.03  # a step that is quicker doubles the next


class Matches(NamedTuple):
    indexes: Integers
    searched: float  # the share of the rows, from their start, that these were found in


def holding_text(sheet: Sheet, text: str, indexes: Integers, seconds: float = math.inf) -> Matches:
    """Of these rows, those with the text in a cell or in a current output of a version on show."""
    shown = frozenset(version.id for version in sheet.versions)
    dataset, deadline = sheet.dataset, monotonic() + seconds
    search = _search(text, dataset.row_count, sheet.db, dataset.id, dataset.revision, shown)
    return search.among(sheet, indexes, deadline)


class _Search:
    def __init__(self, text: str, rows: int) -> None:
        self._text, self._lock = text, Lock()
        self._found, self._is_read = np.zeros(rows, bool), np.zeros(rows, bool)
        self._not_in_cells: Flags | None = None
        self._newest_outputs: dict[int, int] = {}  # by version

    def among(self, sheet: Sheet, indexes: Integers, deadline: float) -> Matches:
        with self._lock:
            for arrays in sheet.arrays:
                ids, version = arrays.outputs.id, arrays.version.id
                self._is_read &= ~any_by_row(ids > self._newest_outputs.get(version, 0))
                self._newest_outputs[version] = int(ids.max())
            unread, step = np.flatnonzero(~self._is_read[indexes]), FIRST_STEP
            while len(unread):
                started = monotonic()
                self._read(sheet, np.sort(indexes[unread[:step]]))
                unread = unread[step:]
                if monotonic() > deadline:
                    break
                if monotonic() - started < STEP_SECONDS:
                    step = min(2 * step, LARGEST_STEP)
            done = indexes[: unread[0]] if len(unread) else indexes
            return Matches(done[self._found[done]], len(done) / len(indexes) if len(unread) else 1)

    def _read(self, sheet: Sheet, rows: Integers) -> None:
        database, found = sheet.db, np.zeros(len(rows), bool)
        if self._not_in_cells is None:
            self._not_in_cells = surely_lacking(database, sheet.dataset, self._text)
        if positions := (rows[~self._not_in_cells[rows]] + 1).tolist():
            as_stored = to_json(self._text)[1:-1]
            query = select(col(DatasetRow.position)).where(
                col(DatasetRow.dataset_id) == sheet.dataset.id,
                among(col(DatasetRow.position), positions),
                holds_text(database, cast(DatasetRow.cells, Text), as_stored),
            )
            found = np.isin(rows + 1, ids_found(database, query))
        on_these_rows = among(col(Output.position), (rows + 1).tolist())
        for arrays in sheet.arrays:
            current = arrays.outputs.id[rows]
            if current[~found].any():
                query = select(col(Output.id)).where(
                    col(Output.version_id) == arrays.version.id,
                    on_these_rows,
                    holds_text(database, col(Output.text), self._text),
                )
                found |= any_by_row(np.isin(current, ids_found(database, query)))
        self._found[rows], self._is_read[rows] = found, True


@lru_cache(CACHED_SEARCHES)
def _search(text: str, rows: int, *_on: object) -> _Search:
    return _Search(text, rows)
