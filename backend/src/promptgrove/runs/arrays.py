"""A version's results for all rows at once, without their texts, for summaries and filters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Executable, select
from sqlmodel import col

from promptgrove.core.outputs import OutputStatus
from promptgrove.db.database import Database
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.datasets import Dataset, DatasetRow
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output, Score
from promptgrove.evaluators.schemas import Scorer

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]

# Each cached array is keyed by a counter that rises with every write, so none is ever out of date.
CACHED_VERSIONS = 16


@dataclass(frozen=True)
class Outputs:
    """Each array has a line for every row and a column for every repeat."""

    id: Integers
    status: Integers
    digest: Integers
    cost: Floats
    latency: Floats


@dataclass(frozen=True)
class Scores:
    score: Floats  # NaN where there is none
    failed: Flags


@dataclass(frozen=True)
class VersionArrays:
    version: Version
    outputs: Outputs
    scorers: Sequence[Scorer]
    scores: Sequence[Scores]  # one for each scorer

    @cached_property
    def _counted(self) -> list[tuple[Scorer, Scores]]:
        return [pair for pair in zip(self.scorers, self.scores, strict=True) if pair[0].weight]

    @cached_property
    def _weighted(self) -> Floats:
        if not self._counted:
            return np.full(self.outputs.id.shape, np.nan)
        total = sum(scorer.weight for scorer, _ in self._counted)
        weighted: Floats = np.sum([s.weight * own.score for s, own in self._counted], axis=0)
        return weighted / total

    @cached_property
    def score(self) -> Floats:
        """By row: its repeats count as one."""
        return mean_by_row(self._weighted)

    @cached_property
    def score_in_contest(self) -> Floats:
        if not self._counted:
            return self.score
        cut_off = self.outputs.status == OutputStatus.CUT_OFF
        return mean_by_row(np.where(cut_off, 0.0, self._weighted))

    @cached_property
    def passed(self) -> Floats:
        """By row and repeat: 1, 0 or NaN."""
        passes = [own.score >= scorer.threshold for scorer, own in self._counted]
        return np.where(np.isnan(self._weighted), np.nan, np.all(passes, axis=0))

    @cached_property
    def errors(self) -> Flags:
        flags = [self.outputs.status > OutputStatus.DONE, *(own.failed for own in self.scores)]
        return any_by_row(np.any(flags, axis=0))

    @cached_property
    def not_run(self) -> Flags:
        return any_by_row(self.outputs.status == OutputStatus.NOT_RUN)

    @cached_property
    def unscored(self) -> Flags:
        missing = [np.isnan(own.score) & ~own.failed for own in self.scores]
        return any_by_row((self.outputs.status == OutputStatus.DONE) & np.any(missing, axis=0))


def any_by_row(flags: Any) -> Flags:
    return np.asarray(np.any(flags, axis=1))


def mean_by_row(values: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        means: Floats = np.nansum(values, axis=1) / np.sum(~np.isnan(values), axis=1)
    return means


def version_arrays(
    database: Database, dataset: Dataset, version: Version, scorers: Sequence[Scorer]
) -> VersionArrays:
    key = (database, version.id, version.results_revision, (dataset.row_count, version.repeats))
    scores = [_scores(*key, scorer.version_id) for scorer in scorers]
    return VersionArrays(version, _outputs(*key), scorers, scores)


@lru_cache(CACHED_VERSIONS)
def _outputs(
    database: Database, version_id: int, _revision: int, shape: tuple[int, int]
) -> Outputs:
    kinds = dict.fromkeys(("position", "repeat", "id", "status", "digest"), "i8")
    kinds |= dict.fromkeys(("cost", "latency"), "f8")
    query = select(*(getattr(Output, name) for name in kinds)).where(
        col(Output.version_id) == version_id, col(Output.position) <= shape[0]
    )
    found = _fetch(database, query, kinds)
    place = (found["position"] - 1) * shape[1] + found["repeat"]
    current = _newest_of_each(place, found["id"])
    arrays: dict[str, Any] = {}
    for name in Outputs.__match_args__:
        arrays[name] = np.full(shape, np.nan if kinds[name] == "f8" else 0, kinds[name])
        arrays[name].flat[place[current]] = found[name][current]
    return Outputs(**arrays)


@lru_cache(CACHED_VERSIONS * 4)
def _scores(
    database: Database, version_id: int, revision: int, shape: tuple[int, int], scored_by: int
) -> Scores:
    query = select(col(Score.id), col(Score.output_id), col(Score.score)).where(
        col(Score.version_id) == version_id, col(Score.evaluator_version_id) == scored_by
    )
    found = _fetch(database, query, {"id": "i8", "output_id": "i8", "score": "f8"})
    if not len(found):
        return Scores(np.full(shape, np.nan), np.zeros(shape, bool))
    found = found[_newest_of_each(found["output_id"], found["id"])]
    output_ids = _outputs(database, version_id, revision, shape).id
    match = found[np.searchsorted(found["output_id"], output_ids).clip(max=len(found) - 1)]
    graded = match["output_id"] == output_ids
    return Scores(np.where(graded, match["score"], np.nan), graded & np.isnan(match["score"]))


def test_flags(database: Database, dataset: Dataset) -> Flags:
    return _test_flags(database, dataset.id, dataset.row_count)


@lru_cache(CACHED_VERSIONS)
def _test_flags(database: Database, dataset_id: int, rows: int) -> Flags:
    query = select(col(DatasetRow.position)).where(
        col(DatasetRow.dataset_id) == dataset_id, col(DatasetRow.is_test)
    )
    return flags_at(database, query, rows)


def first_twins(database: Database, dataset: Dataset) -> Integers:
    """For each row, the index of the first row that has the same input."""
    return _first_twins(database, dataset.id, dataset.row_count)


@lru_cache(CACHED_VERSIONS)
def _first_twins(database: Database, dataset_id: int, rows: int) -> Integers:
    query = select(col(DatasetRow.duplicate_key)).where(
        col(DatasetRow.dataset_id) == dataset_id, col(DatasetRow.position) <= rows
    )
    keys = _fetch(database, query.order_by(col(DatasetRow.position)), {"key": "S16"})["key"]
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    twins: Integers = first[group]
    return twins


def flags_at(database: Database, positions: Executable, rows: int) -> Flags:
    """True for each row whose position the query gives."""
    found = ids_found(database, positions)
    flags = np.zeros(rows, bool)
    flags[found[found <= rows] - 1] = True
    return flags


def ids_found(database: Database, query: Executable) -> Integers:
    ids: Integers = _fetch(database, query, {"id": "i8"})["id"]
    return ids


class Thumbs:
    """People's thumbs in a dataset, to be matched with any version's outputs."""

    def __init__(self, database: Database, dataset: Dataset) -> None:
        thumb = col(Annotation.thumb)
        query = select(col(Annotation.position), col(Annotation.digest), thumb == "up").where(
            col(Annotation.dataset_id) == dataset.id,
            col(Annotation.position) <= dataset.row_count,
            thumb.is_not(None),
        )
        self._votes = _fetch(database, query, {"position": "i8", "digest": "i8", "up": "?"})

    def on(self, outputs: Outputs, *, up: bool) -> Flags:
        """By row and repeat: whether anyone gave that thumb to that very text."""
        votes = self._votes[self._votes["up"] == up]
        rows = votes["position"] - 1
        flags = np.zeros(outputs.id.shape, bool)
        np.logical_or.at(flags, rows, outputs.digest[rows] == votes["digest"][:, None])
        return flags


def _fetch(database: Database, query: Executable, kinds: dict[str, str]) -> NDArray[Any]:
    with database.read() as session:
        # The driver's own tuples: wrapping 100,000 of them in Row objects would double the time.
        result = session.connection().execute(query)
        return np.array(result.cursor.fetchall(), dtype=list(kinds.items()))


def _newest_of_each(keys: Integers, ids: Integers) -> Integers:
    """For each key, in order, the index of its entry with the highest id."""
    order = np.lexsort((ids, keys))
    is_last = np.diff(keys[order], append=-1) != 0
    newest: Integers = order[is_last]
    return newest
