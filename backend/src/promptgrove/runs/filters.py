"""Which rows the table shows, and in what order."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from sqlalchemy import ColumnElement, Text, cast, select
from sqlalchemy.orm import Mapped
from sqlmodel import col

from promptgrove.core.outputs import OutputStatus
from promptgrove.db.database import to_json
from promptgrove.db.tables.datasets import DatasetRow
from promptgrove.db.tables.results import Output
from promptgrove.runs.arrays import Flags, VersionArrays, any_by_row, flags_at, ids_found
from promptgrove.runs.schemas import RowFilter
from promptgrove.runs.sheet import Sheet


def _failures(sheet: Sheet, arrays: VersionArrays) -> Flags:
    cut_off = arrays.outputs.status == OutputStatus.CUT_OFF
    return any_by_row((arrays.passed == 0) | cut_off | sheet.thumbs.on(arrays.outputs, up=False))


def _different(sheet: Sheet, arrays: VersionArrays) -> Flags:
    own, other = arrays.outputs.digest[:, 0], sheet.baseline.outputs.digest[:, 0]
    return np.asarray((own != other) & (own != 0) & (other != 0))


def _unlabelled(sheet: Sheet, arrays: VersionArrays) -> Flags:
    outputs = arrays.outputs
    labelled = sheet.thumbs.on(outputs, up=True) | sheet.thumbs.on(outputs, up=False)
    return any_by_row((outputs.digest != 0) & ~labelled)


def _disagrees(sheet: Sheet, arrays: VersionArrays) -> Flags:
    up, down = (sheet.thumbs.on(arrays.outputs, up=up) for up in (True, False))
    return any_by_row((up & (arrays.passed == 0)) | (down & (arrays.passed == 1)))


FILTERS: dict[str, Callable[[Sheet, VersionArrays], Flags]] = {
    "failures": _failures,
    "errors": lambda _, arrays: arrays.errors,
    "different": _different,
    "unlabelled": _unlabelled,
    "disagrees": _disagrees,
    "improved": lambda sheet, arrays: sheet.gain(arrays) > 0,
    "regressed": lambda sheet, arrays: sheet.gain(arrays) < 0,
}


def matching_positions(sheet: Sheet, query: RowFilter) -> Sequence[int]:
    dataset = sheet.dataset
    shown = sheet.on_side
    if query.show != "all":
        focused = [sheet.arrays_of(query.focus)] if query.focus else sheet.arrays
        shown = shown & np.any([FILTERS[query.show](sheet, a) for a in focused], axis=0)
    if query.category is not None:
        shown = shown & _rows_where(sheet, col(DatasetRow.category) == query.category)
    if query.text:
        shown = shown & _holding_text(sheet, query.text)
    indexes = np.arange(dataset.row_count)[shown]
    if query.sort != "position" and sheet.versions:
        arrays = sheet.arrays_of(query.focus or sheet.versions[-1].id)
        keys = (arrays.score if query.sort == "score" else sheet.gain(arrays))[indexes]
        indexes = indexes[np.argsort(-keys if query.descending else keys, kind="stable")]
    elif query.descending:
        indexes = indexes[::-1]
    positions: list[int] = (indexes + 1).tolist()
    return positions


def _rows_where(sheet: Sheet, condition: ColumnElement[bool]) -> Flags:
    own = col(DatasetRow.dataset_id) == sheet.dataset.id
    query = select(col(DatasetRow.position)).where(own, condition)
    return flags_at(sheet.db, query, sheet.dataset.row_count)


def _holding_text(sheet: Sheet, text: str) -> Flags:
    as_stored = to_json(text)[1:-1]
    flags = _rows_where(sheet, _holds(sheet, cast(DatasetRow.cells, Text), as_stored))
    for arrays in sheet.arrays:
        query = select(col(Output.id)).where(
            col(Output.version_id) == arrays.version.id, _holds(sheet, col(Output.text), text)
        )
        flags |= any_by_row(np.isin(arrays.outputs.id, ids_found(sheet.db, query)))
    return flags


def _holds(
    sheet: Sheet, column: ColumnElement[str] | Mapped[str], text: str
) -> ColumnElement[bool]:
    condition: ColumnElement[bool]
    if not sheet.db.is_sqlite:
        condition = column.icontains(text, autoescape=True)
    elif all(letter.isascii() or letter.lower() == letter.upper() for letter in text):
        condition = column.contains(text, autoescape=True)  # LIKE ignores case, but only in ASCII
    else:
        condition = column.regexp_match(f"(?i){re.escape(text)}")
    return condition
