"""How counted rows are stored."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from sqlmodel import Session

from promptgrove.comparisons.parts import Parts
from promptgrove.core.scoring.pairwise import BothOrders
from promptgrove.db.arrays import Floats, Integers
from promptgrove.db.bulk import insert_columns
from promptgrove.db.tables.comparisons import ComparedRow
from promptgrove.stats.stopping import Outcome
from promptgrove.verdicts.pairs import Pairs


@dataclass(frozen=True)
class Decided:
    """Rows that follow each other in a comparison's order, with a value for each in every field."""

    comparison_id: int
    numbers: range
    positions: list[int]
    categories: list[str | None]
    outcomes: list[Outcome]
    pairs: Pairs  # NaN for a copy of an earlier row
    scores: Floats  # two lines: the baseline's and the challenger's
    shown: Integers  # the repeat whose outputs stand for the row
    digests: Integers  # of those, in two lines
    errors: list[str | None]
    parts: list[Parts]
    judgements: list[list[BothOrders]]

    @property
    def bounds(self) -> list[tuple[float, float] | None]:
        """The least and the most that each gain can be."""
        both = zip(_or_none(self.pairs.least), _or_none(self.pairs.most), strict=True)
        return [None if least is None else (least, most) for least, most in both]


def store_decided(session: Session, batches: list[Decided]) -> None:
    for decided in batches:
        insert_columns(session, ComparedRow, _columns(decided))


def _columns(decided: Decided) -> dict[str, Any]:
    def side(index: int) -> list[dict[str, Any]]:
        """Its score, and what finds the output again."""
        values = decided.digests[index].tolist(), _or_none(decided.scores[index])
        return [
            {"repeat": repeat, "digest": digest, "score": score}
            for repeat, digest, score in zip(decided.shown.tolist(), *values, strict=True)
        ]

    return {
        "comparison_id": [decided.comparison_id] * len(decided.numbers),
        "number": decided.numbers,
        "position": decided.positions,
        "category": decided.categories,
        "outcome": decided.outcomes,
        "gain": _or_none(decided.pairs.gain),
        "least_gain": _or_none(decided.pairs.least),
        "most_gain": _or_none(decided.pairs.most),
        "error": decided.errors,
        "baseline": side(0),
        "challenger": side(1),
        "parts": decided.parts,
        "judgements": [own and list(map(asdict, own)) for own in decided.judgements],
    }


def _or_none(values: Floats) -> list[Any]:
    listed: list[Any] = values.tolist()
    for index in np.flatnonzero(np.isnan(values)).tolist():
        listed[index] = None
    return listed
