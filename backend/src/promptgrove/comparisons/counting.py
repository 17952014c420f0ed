"""Turns contests into outcomes, a batch at a time, by the rules of `verdicts`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from promptgrove.comparisons.contest import Contest
from promptgrove.comparisons.figures import fates_in, figures_of, no_figures, read_stored
from promptgrove.comparisons.parts import parts_of
from promptgrove.comparisons.planning import Plan
from promptgrove.comparisons.records import Decided
from promptgrove.comparisons.umpires import Pair
from promptgrove.core.scoring.pairwise import BothOrders
from promptgrove.datasets.columns import category_column
from promptgrove.datasets.row_arrays import first_twins
from promptgrove.db.arrays import Flags, Floats
from promptgrove.db.database import Database
from promptgrove.evaluators.schemas import Scorer
from promptgrove.stats.stopping import Outcome
from promptgrove.verdicts.fates import mean_of_known, scores_worst
from promptgrove.verdicts.pairs import Copies, Pairs, pair


class Count:
    """The rows so far, in order. Copies of earlier rows are in none of its figures."""

    def __init__(
        self, database: Database, comparison_id: int, plan: Plan, positions: list[int], fresh: bool
    ) -> None:
        self._id, self._setup = comparison_id, plan.setup
        self._has_umpire = bool(plan.setup.pairwise or plan.setup.reference)
        self._indexes = np.array(positions, np.int64) - 1
        self._copies = Copies(first_twins(database, plan.dataset))
        self._categories = category_column(database, plan.dataset)
        self._floors: list[Floats] = [np.empty(0)]
        self.figures = no_figures(plan, len(positions))
        self.finished = np.zeros(len(positions), bool)  # those that need no contest
        if not (fresh or self._has_umpire):
            self.finished = read_stored(database, plan, self._indexes, self.figures)
        self.decided: list[Decided] = []
        self.unjudged = 0  # pairs on which a pairwise judge failed

    @property
    def challenger_floor(self) -> float | None:
        return mean_of_known(np.concatenate(self._floors))

    def add(self, contests: Sequence[Contest]) -> Decided:
        """They follow those of the last call."""
        first, stop = contests[0].places.start, contests[-1].places.stop
        scorers, figures = self._setup.scorers, self.figures[:, first:stop]
        held = {
            contest.places.start - first: contest.pairs for contest in contests if contest.pairs
        }
        if held:
            figures[:, list(held)] = [
                [[figures_of(one[side], scorers) for one in row] for row in held.values()]  # type: ignore[arg-type]
                for side in (0, 1)
            ]
        scored = deciding = [fates_in(side, scorers) for side in figures]
        if self._has_umpire:
            marks = np.array([[one.marks for one in row] for row in held.values()])
            deciding = [replace(side, mark=marks[..., n]) for n, side in enumerate(scored)]
        if self._setup.reference:
            scored = deciding
        indexes = self._indexes[first:stop]
        copies = self._copies.among(indexes, *deciding)
        pairs = Pairs(*(np.where(copies, np.nan, own) for own in vars(pair(*deciding)).values()))
        self._floors.append(scored[1].row_floors[~copies])

        shown = np.zeros(len(indexes), np.int64)
        errors: list[str | None] = [None] * len(indexes)
        judgements: list[list[BothOrders]] = [[]] * len(indexes)
        in_doubt = pairs.in_doubt
        for row, own in held.items():
            causes = [_error(one, scorers) if in_doubt[row] else None for one in own]
            # A repeat that counted comes first, to be shown.
            order = sorted(range(len(own)), key=list(map(bool, causes)).__getitem__)
            shown[row], errors[row] = order[0], next(filter(None, causes), None)
            judgements[row] = [both for repeat in order if (both := own[repeat].judgement)]
            self.unjudged += 0 if copies[row] else sum(bool(one.judge_error) for one in own)
        self.decided.append(
            Decided(
                comparison_id=self._id,
                numbers=range(first + 1, stop + 1),
                positions=(indexes + 1).tolist(),
                categories=[name or None for name in self._categories[indexes].tolist()],
                outcomes=_outcomes(pairs, copies),
                pairs=pairs,
                scores=np.array([side.row_scores for side in scored]),
                shown=shown,
                digests=figures["digest"][:, np.arange(len(shown)), shown],
                errors=errors,
                parts=parts_of(figures, scorers),
                judgements=judgements,
            )
        )
        return self.decided[-1]


def _outcomes(pairs: Pairs, copies: Flags) -> list[Outcome]:
    gain = pairs.gain
    cases: dict[Outcome, Flags] = {
        "duplicate": copies,
        "win": gain > 0,
        "loss": gain < 0,
        "tie": gain == 0,
        "error": pairs.scorable,
        "unscored": ~pairs.scorable,
    }
    names = list(cases)
    return [names[first] for first in np.argmax(list(cases.values()), axis=0).tolist()]


def _error(one: Pair, scorers: Sequence[Scorer]) -> str | None:
    """Why a score is missing."""
    weighted = [scorer for scorer in scorers if scorer.weight]
    sides = (side for side in (one.baseline, one.challenger) if not scores_worst(side.status))
    return one.judge_error or next(filter(None, (s.first_error(weighted) for s in sides)), None)
