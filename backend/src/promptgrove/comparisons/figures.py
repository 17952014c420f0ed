"""What a comparison counts of each output, as arrays with a line for each row in its order.

Rows that are already finished are read all at once. The others are filled in from their contests.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select
from sqlmodel import col

from promptgrove.comparisons.planning import Plan
from promptgrove.db.arrays import Flags, Integers, fetch_array
from promptgrove.db.database import Database
from promptgrove.db.tables.results import Output, Score
from promptgrove.evaluators.schemas import Scorer
from promptgrove.runs.arrays import VersionArrays, version_arrays
from promptgrove.runs.results import Result
from promptgrove.verdicts.fates import Fates, is_finished, weighted_mark

Figures = NDArray[Any]  # by side, row and repeat, with the fields that `no_figures` names

_OF_OUTPUTS = {"status": "i8", "digest": "i8", "cost": "f8", "latency": "f8"}
_SIZES = {"tokens": "i8", "characters": "i8"}
_SCORES_AT_ONCE = 5000


def no_figures(plan: Plan, rows: int) -> Figures:
    by_scorer = (len(plan.setup.scorers),)
    fields: list[Any] = [*_OF_OUTPUTS.items(), *_SIZES.items(), ("marks", "f8", by_scorer)]
    fields.append(("dimensions", object))  # scores by name, or else nothing true
    return np.zeros((2, rows, plan.setup.repeats), fields)


def figures_of(result: Result, scorers: Sequence[Scorer]) -> tuple[Any, ...]:
    dimensions: dict[str, float] = {}
    for scorer in scorers:
        if graded := result.grades.get(scorer.version_id):
            dimensions |= _named(map(vars, graded.dimensions), scorer, scorers)
    return (
        *(getattr(result, name) for name in _OF_OUTPUTS),
        result.input_tokens + result.output_tokens,
        len(result.text),
        [result.mark_by(scorer) for scorer in scorers],
        dimensions,
    )


def fates_in(side: Figures, scorers: Sequence[Scorer]) -> Fates:
    marks = list(np.moveaxis(side["marks"], -1, 0))
    mark = weighted_mark(side["status"], [scorer.weight for scorer in scorers], marks)
    return Fates(side["status"], side["digest"], mark)


def is_alone(scorers: Sequence[Scorer]) -> bool:
    """Whether one evaluator is the whole score, and so no part of it."""
    return len(scorers) == 1 and scorers[0].weight > 0


def read_stored(database: Database, plan: Plan, indexes: Integers, figures: Figures) -> Flags:
    """Fill in the rows at these indexes, and tell for which of them no call is due."""
    setup, finished = plan.setup, np.ones(len(indexes), bool)
    cells = indexes, slice(setup.repeats)
    sides = [
        version_arrays(database, plan.dataset, version, setup.scorers)
        for version in (plan.baseline, plan.challenger)
    ]
    for arrays in sides:
        marks = [own.mark for own in arrays.scores]
        finished &= is_finished(arrays.outputs.status, marks)[cells].all(axis=1)
    for arrays, side in zip(sides, figures, strict=True) if finished.any() else ():
        for name in _OF_OUTPUTS:
            side[name] = getattr(arrays.outputs, name)[cells]
        sizes = _sizes(database, arrays.version.id, arrays.outputs.id[cells])
        for name in _SIZES:
            side[name] = sizes[name]
        for index, scores in enumerate(arrays.scores):
            side["marks"][..., index] = scores.mark[cells]
            _read_dimensions(database, arrays, index, scores.id[cells], side["dimensions"])
    return finished


def _sizes(database: Database, version_id: int, ids: Integers) -> NDArray[Any]:
    tokens = col(Output.input_tokens) + Output.output_tokens
    query = select(col(Output.id), tokens, func.length(Output.text))
    found = fetch_array(database, query.filter_by(version_id=version_id), {"id": "i8"} | _SIZES)
    found = found[np.argsort(found["id"])]
    sizes: NDArray[Any] = found[np.searchsorted(found["id"], ids)]
    return sizes


def _read_dimensions(
    database: Database, arrays: VersionArrays, index: int, ids: Integers, into: NDArray[Any]
) -> None:
    scorer = arrays.scorers[index]
    places: dict[int, tuple[int, ...]] = {}
    query = select(col(Score.id), col(Score.dimensions)).where(
        col(Score.version_id) == arrays.version.id,
        col(Score.evaluator_version_id) == scorer.version_id,
        col(Score.dimensions).is_not(None),
    )
    with database.read() as session:
        found = session.connection().execute(query.execution_options(yield_per=_SCORES_AT_ONCE))
        for score_id, parts in found:
            places = places or dict(zip(ids.ravel().tolist(), np.ndindex(ids.shape), strict=True))
            if place := places.get(score_id):
                into[place] = (into[place] or {}) | _named(parts or (), scorer, arrays.scorers)


def _named(
    parts: Iterable[dict[str, Any]], scorer: Scorer, scorers: Sequence[Scorer]
) -> dict[str, float]:
    prefix = "" if is_alone(scorers) else f"{scorer.name}: "
    return {prefix + part["name"]: part["score"] for part in parts}
