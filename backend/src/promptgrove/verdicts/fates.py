"""The one fate of each output: it is scored, it scores worst, or its score is missing.

Each rule takes one output's numbers, or arrays of them, so that a cell and a mean cannot differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from promptgrove.core.scoring.outputs import OutputStatus
from promptgrove.db.arrays import Flags, Floats, Integers

# An evaluator's mark is its score from 0 to 1, NaN while it has given none, or this,
# where the row holds nothing for it to compare with.
NOTHING_TO_SCORE = -1.0


def _statuses(*chosen: OutputStatus) -> Flags:
    return np.isin(np.arange(len(OutputStatus)), chosen)


_WORST = _statuses(OutputStatus.CUT_OFF, OutputStatus.REFUSED, OutputStatus.SILENT)
_KEPT = _statuses(OutputStatus.DONE, OutputStatus.CUT_OFF)
_CEILING = np.where(_WORST, 0.0, np.nan)


def scores_worst(status: Any) -> Any:
    """The prompt or agent can have caused the failure, so it must not gain by it."""
    return _WORST[status]


def needs_call(status: Any) -> Any:
    """A failure or a blank is never kept as the answer, whatever it scores meanwhile."""
    return ~_KEPT[status]


def needs_mark(status: Any, mark: Any) -> Any:
    return (status == OutputStatus.DONE) & np.isnan(mark)


def is_finished(status: Any, marks: Sequence[Any]) -> Any:
    """Whether no further call is due, to a model or to an evaluator."""
    finished = _KEPT[status]
    for mark in marks:
        finished = finished & ~needs_mark(status, mark)
    return finished


def weighted_mark(status: Any, weights: Sequence[float], marks: Sequence[Any]) -> Any:
    """An output's mark from all evaluators. It takes each one that has weight and applies."""
    if not any(weights):
        return np.where(status == OutputStatus.FAILED, np.nan, NOTHING_TO_SCORE)
    total: Any = 0.0
    applying: Any = 0.0
    for weight, mark in zip(weights, marks, strict=True):
        if weight:
            share = weight * (mark != NOTHING_TO_SCORE)
            total, applying = total + share * mark, applying + share
    none_applies = applying == 0
    mean = total / (applying + none_applies) + none_applies * NOTHING_TO_SCORE
    return np.fmin(mean, _CEILING[status])


@dataclass(frozen=True)
class Fates:
    """One version's outputs. Each array has a line for every row and a column for every repeat."""

    status: Integers
    digest: Integers
    mark: Floats

    def part(self, rows: Any, repeats: int | None = None) -> Self:
        return type(self)(*(array[rows, :repeats] for array in vars(self).values()))

    @property
    def score(self) -> Floats:
        return np.where(self.mark == NOTHING_TO_SCORE, np.nan, self.mark)

    @property
    def missing(self) -> Flags:
        missing: Flags = np.isnan(self.mark) & (self.status != OutputStatus.NOT_RUN)
        return missing

    @property
    def row_scores(self) -> Floats:
        """A row's repeats count as one."""
        return mean_by_row(self.score)

    @property
    def row_floors(self) -> Floats:
        """With 0 for each missing score, as a gate counts. NaN where there is nothing to score."""
        return mean_by_row(np.where(np.isnan(self.mark), 0.0, self.score))


def mean_by_row(values: Floats) -> Floats:
    """Of the repeats that have a value."""
    with np.errstate(invalid="ignore"):
        means: Floats = np.nansum(values, axis=1) / np.sum(~np.isnan(values), axis=1)
    return means


def mean_of_known(values: Floats) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None
