"""Looks at held-out rows add up, and each one that finds no gain raises the bar for the next.

Someone who keeps trying prompts on the same rows is bound to get a lucky one in the end. So the
n-th try in a row must reach alpha / n². At alpha 0.05, half of which lies on the side of Better,
the chances of a false Better sum to 4.1% over any number of tries. A Better starts the count again.

Where nothing has read a row, a person is trying prompts by hand, and sees a verdict at every edit.
Those tries are counted for each baseline, apart from all others, and the n-th must reach alpha / n.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from decimal import ROUND_DOWN, Context, Decimal
from hashlib import blake2b
from itertools import takewhile
from typing import Any

import numpy as np
from sqlmodel import col, func, select

from promptgrove.core.text.digests import fingerprint
from promptgrove.core.text.formats import count
from promptgrove.datasets.marked_rows import mark_rows, marked_rows, short_keys
from promptgrove.datasets.row_arrays import row_keys
from promptgrove.db.arrays import Integers
from promptgrove.db.database import Database
from promptgrove.db.tables import seen
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output

ROWS_MARKED = 256
LEAST_OVERLAP = 0.2  # of this look's rows; with less, they are as good as fresh
_BY_HAND = "beating"
_NOT_CONTENT = {
    *("id", "created_at", "dataset_id", "number", "parent_id", "note", "repeats"),
    *("optimization_id", "candidate_id", "results_revision", "archived"),
}


@dataclass(frozen=True)
class Look:
    number: int  # of the looks at these rows, from 1
    tries: int  # since the last Better on them, this one included
    about: str
    question: str
    is_contest: bool
    is_recorded: bool
    verdict: str | None  # as recorded
    dataset: Dataset = field(repr=False)
    indexes: Integers = field(repr=False)  # of distinct rows, in the order of their digests
    by_hand: bool = False

    def alpha(self, alpha: float = 0.05) -> float:
        """The level that a Better must reach, rounded down to two digits to be readable."""
        if self.tries == 1:
            return alpha
        share = self.tries if self.by_hand else self.tries**2
        return float(Context(2, ROUND_DOWN).divide(Decimal(str(alpha)), share))

    def caveats(self, alpha: float = 0.05, claim: str = "Better") -> list[str]:
        if self.number == 1 or (self.by_hand and self.tries == 1):
            return []
        caveat = f"These test rows have now been consulted {self.number} times."
        if self.by_hand:
            caveat = f"This is try {self.number} against this baseline on these rows."
        if self.tries == 1:
            return [f"{caveat} The more often you try, the more it matters to add new rows."]
        misses = count(self.tries - 1, "attempt")
        return [
            f"{caveat} After {misses} without a gain, {claim} needs a p-value under "
            f"{self.alpha(alpha):.2g}, so that trying often brings no lucky verdict. "
            "New rows start the count again."
        ]


def look_at(
    database: Database,
    dataset: Dataset,
    baseline: Version,
    challenger: Version,
    positions: Collection[int] | Integers,
    generation: int | None = None,
    *,
    by_hand: bool = False,
) -> Look:
    """Where a verdict on these rows stands among the earlier ones. Nothing is stored.

    The same two prompts on the same rows are one look, however often it is shown, unless their
    outputs were generated again. `generation` is that of outputs which are yet to be written.
    It is `by_hand` if no row had to be left out as seen.
    """
    sides = [v.model_dump(exclude=_NOT_CONTENT) for v in (baseline, challenger)]
    theirs = col(Output.version_id).in_((baseline.id, challenger.id))
    with database.read() as session:
        draw = generation or session.exec(select(func.max(Output.generation)).where(theirs)).one()
    about = f"{_BY_HAND} {fingerprint(sides[0])}" if by_hand else "prompts"
    return _look(database, dataset, about, sides, positions, draw or 0)


def look_at_judges(
    database: Database, dataset: Dataset, judges: Sequence[Any], positions: Collection[int]
) -> Look:
    """The same for two judges, given as JSON, on held-out labels. These are counted apart."""
    return _look(database, dataset, "judges", judges, positions, 0)


def _look(
    database: Database,
    dataset: Dataset,
    about: str,
    sides: Sequence[Any],
    positions: Collection[int] | Integers,
    draw: int,
) -> Look:
    asked = np.asarray(positions, np.int64) - 1
    keys, first = np.unique(short_keys(row_keys(database, dataset))[asked], return_index=True)
    record = seen.Look
    query = select(record.id, record.question, record.verdict, record.rows)
    with database.read() as session:
        looks = session.exec(query.where(record.about == about).order_by(col(record.id))).all()
    pair, by_hand = fingerprint(sides, draw), about.startswith(_BY_HAND)
    question = f"{pair} {blake2b(keys.tobytes(), digest_size=16).hexdigest()}"
    own = next((look for look in looks if look[1] == question), None)
    earlier = [look for look in looks if own is None or look[0] < own[0]]
    if by_hand:
        earlier = list(takewhile(lambda look: not look[1].startswith(pair), earlier))

    indexes, is_asked = asked[first], np.zeros(dataset.row_count, bool)
    is_asked[indexes] = True
    verdicts: dict[str, str | None] = {}
    marked = marked_rows(database, dataset, record, [look[0] for look in earlier])
    for (_, asked_then, verdict, rows), met in zip(earlier, marked, strict=True):
        shared = is_asked[met].sum() * max(1, rows / ROWS_MARKED)
        if shared and shared >= LEAST_OVERLAP * len(indexes):
            # By hand, a pair is one try on however many of the rows it was shown.
            verdicts[asked_then.split()[0] if by_hand else asked_then] = verdict
    return Look(
        number=len(verdicts) + 1,
        tries=_tries(verdicts.values(), by_hand=by_hand),
        about=about,
        question=question,
        is_contest=sides[0] != sides[1],
        is_recorded=own is not None,
        verdict=own[2] if own else None,
        dataset=dataset,
        indexes=indexes,
        by_hand=by_hand,
    )


def _tries(earlier: Iterable[str | None], *, by_hand: bool) -> int:
    """By hand, a plain loss is not counted: it had no chance of a lucky Better."""
    tries = 1
    for verdict in earlier:
        if verdict == "better" or (by_hand and verdict == "no_worse"):
            tries = 1
        elif verdict is not None and not (by_hand and verdict == "worse"):
            tries += 1
    return tries


def record_look(database: Database, look: Look, verdict: str) -> None:
    outcome = verdict if look.is_contest else None
    # Showing it again, perhaps by other evaluators, takes back no Better.
    if look.is_recorded and (outcome != "better" or look.verdict == "better"):
        return
    marks = mark_rows(database, look.dataset, (look.indexes[:ROWS_MARKED] + 1).tolist())
    with database.write() as session:
        same = session.exec(select(seen.Look).filter_by(question=look.question)).first()
        stored = same or seen.Look(
            about=look.about,
            question=look.question,
            verdict=None,
            rows=len(look.indexes),
            marks=asdict(marks),
        )
        stored.verdict = outcome
        session.add(stored)
