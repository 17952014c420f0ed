"""Which rows the table shows, and in what order."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from sqlmodel import col

from promptgrove.datasets.row_arrays import rows_where
from promptgrove.db.arrays import Flags, Integers
from promptgrove.db.tables.datasets import DatasetRow
from promptgrove.runs.arrays import VersionArrays, any_by_row
from promptgrove.runs.narrowing import failed_outputs, narrowed
from promptgrove.runs.schemas import RowFilter
from promptgrove.runs.search import Matches, holding_text
from promptgrove.runs.sheet import Sheet


def _different(sheet: Sheet, arrays: VersionArrays) -> Flags:
    own, other = arrays.outputs.digest[:, 0], sheet.baseline.outputs.digest[:, 0]
    return np.asarray((own != other) & (own != 0) & (other != 0))


def _unlabelled(sheet: Sheet, arrays: VersionArrays) -> Flags:
    return any_by_row((arrays.outputs.digest != 0) & ~sheet.thumbs.any_on(arrays.outputs))


def _disagrees(sheet: Sheet, arrays: VersionArrays) -> Flags:
    up, down = (sheet.thumbs.on(arrays.outputs, up=up) for up in (True, False))
    return any_by_row((up & (arrays.passed == 0)) | (down & (arrays.passed == 1)))


FILTERS: dict[str, Callable[[Sheet, VersionArrays], Flags]] = {
    "failures": lambda sheet, arrays: any_by_row(failed_outputs(sheet, arrays)),
    "errors": lambda _, arrays: arrays.errors,
    "different": _different,
    "unlabelled": _unlabelled,
    "disagrees": _disagrees,
    "tied": lambda sheet, arrays: any_by_row(sheet.thumbs.tied_on(arrays.outputs)),
    "improved": lambda sheet, arrays: sheet.gain(arrays) > 0,
    "regressed": lambda sheet, arrays: sheet.gain(arrays) < 0,
}


def _focused(sheet: Sheet, query: RowFilter) -> list[VersionArrays]:
    return [sheet.arrays_of(query.focus)] if query.focus else sheet.arrays


def matching_positions(sheet: Sheet, query: RowFilter) -> Sequence[int]:
    positions: list[int] = (matching_rows(sheet, query).indexes + 1).tolist()
    return positions


def matching_rows(sheet: Sheet, query: RowFilter, seconds: float = math.inf) -> Matches:
    """A search for a text breaks off after about these `seconds`."""
    indexes = _in_order(sheet, query)
    return holding_text(sheet, query.text, indexes, seconds) if query.text else Matches(indexes, 1)


def _in_order(sheet: Sheet, query: RowFilter) -> Integers:
    """The rows that pass every filter but the text."""
    dataset = sheet.dataset
    shown = sheet.on_side
    if query.show == "deleted":
        shown = ~sheet.is_live
    elif query.show != "all":
        focused = _focused(sheet, query)
        shown = shown & np.any([FILTERS[query.show](sheet, a) for a in focused], axis=0)
    if any((query.expected, query.answered, query.miss, query.part, query.kind)):
        shown = shown & np.any([narrowed(sheet, a, query) for a in _focused(sheet, query)], axis=0)
    if query.category is not None:
        in_category = col(DatasetRow.category) == query.category
        shown = shown & rows_where(sheet.db, dataset.id, dataset.row_count, in_category)
    indexes = np.flatnonzero(shown)
    if query.sort != "position" and sheet.versions:
        arrays = sheet.arrays_of(query.focus or sheet.versions[-1].id)
        keys = (arrays.score if query.sort == "score" else sheet.gain(arrays))[indexes]
        indexes = indexes[np.argsort(-keys if query.descending else keys, kind="stable")]
    elif query.descending:
        indexes = indexes[::-1]
    return indexes
