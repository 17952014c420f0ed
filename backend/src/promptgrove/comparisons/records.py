"""How a row's contest is stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, TypedDict

from sqlalchemy import insert
from sqlmodel import Session

from promptgrove.comparisons.contest import Contest, Pair
from promptgrove.core.outputs import OutputStatus
from promptgrove.core.stats.stopping import Outcome
from promptgrove.db.tables.comparisons import ComparedRow
from promptgrove.evaluators.schemas import Scorer
from promptgrove.runs.results import Result


class SideRecord(TypedDict):
    """Means over the repeats that counted, and what finds the first one's output."""

    repeat: int
    digest: int
    score: float | None
    cost: float | None
    latency: float | None
    tokens: float
    characters: float
    cut_off: bool


@dataclass(frozen=True)
class Decided:
    comparison_id: int
    number: int
    outcome: Outcome
    contest: Contest
    scorers: Sequence[Scorer]


def store_decided(session: Session, batch: list[Decided]) -> None:
    session.connection().execute(insert(ComparedRow), [_values(decided) for decided in batch])


def _values(decided: Decided) -> dict[str, Any]:
    contest, scorers = decided.contest, decided.scorers
    pairs = contest.pairs
    return {
        "comparison_id": decided.comparison_id,
        "number": decided.number,
        "position": contest.row.position,
        "category": contest.row.category,
        "outcome": decided.outcome,
        "gain": None if decided.outcome == "duplicate" else contest.gain,
        "error": pairs[0].error,
        "baseline": _side([pair.baseline for pair in pairs], scorers),
        "challenger": _side([pair.challenger for pair in pairs], scorers),
        "parts": _parts(pairs, scorers),
        "judgements": [asdict(pair.judgement) for pair in pairs if pair.judgement],
    }


def _side(results: Sequence[Result], scorers: Sequence[Scorer]) -> SideRecord:
    is_scored = any(scorer.weight for scorer in scorers)
    return SideRecord(
        repeat=results[0].repeat,
        digest=results[0].digest,
        score=_mean(result.score_in_contest(scorers) for result in results) if is_scored else None,
        cost=_mean(result.cost for result in results),
        latency=_mean(result.latency for result in results),
        tokens=fmean([result.input_tokens + result.output_tokens for result in results]),
        characters=fmean([len(result.text) for result in results]),
        cut_off=any(result.status == OutputStatus.CUT_OFF for result in results),
    )


def _parts(pairs: Sequence[Pair], scorers: Sequence[Scorer]) -> dict[str, list[float]]:
    found: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for pair in pairs:
        sides = [(result, _scores(result, scorers)) for result in (pair.baseline, pair.challenger)]
        for name in sides[0][1] | sides[1][1]:
            before, after = (
                0.0 if result.status == OutputStatus.CUT_OFF else scores.get(name)
                for result, scores in sides
            )
            if before is not None and after is not None:
                found[name].append((before, after))
    return {name: [fmean(side) for side in zip(*both, strict=True)] for name, both in found.items()}


def _scores(result: Result, scorers: Sequence[Scorer]) -> dict[str, float | None]:
    """By evaluator and dimension, leaving out a lone evaluator that is the whole score."""
    alone = len(scorers) == 1 and scorers[0].weight > 0
    scores = {} if alone else {scorer.name: result.score_by(scorer) for scorer in scorers}
    for scorer in scorers:
        graded = result.grades.get(scorer.version_id)
        for part in graded.dimensions if graded else ():
            scores[part.name if alone else f"{scorer.name}: {part.name}"] = part.score
    return scores


def _mean(values: Iterable[float | None]) -> float | None:
    each = list(values)
    known = [value for value in each if value is not None]
    return fmean(known) if len(known) == len(each) else None
