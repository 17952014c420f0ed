"""The steps of a search with few calls.

A few dozen rows show a disaster but hardly rank two good prompts. So the best guess goes ahead
unless the evidence is against it, and it runs on new rows, where each failure is both a lesson
for the next reflection and a worked example.
"""

from collections import Counter
from statistics import NormalDist

import numpy as np

from promptgrove.optimizer.examples import first_examples, hard_examples, without_examples
from promptgrove.optimizer.exposure import barred_rows
from promptgrove.optimizer.position import Position
from promptgrove.optimizer.proposals import ask_edit, ask_study
from promptgrove.optimizer.ranking import LEAN_ROWS, SHORTER, Ranking
from promptgrove.optimizer.selection import Draw
from promptgrove.optimizer.state import Candidate
from promptgrove.optimizer.trials import assign_rows, is_flawless

FIRST_BATCH = 1.3  # times the later ones, as it compares the studies
CALLS_FOR_A_RACE = 28  # in one batch
WORTH_A_RACE = 0.004  # the gain to expect from knowing how a rival really does
SPARE_CALLS = 8  # that are worth giving to a rival


def reflect(ranking: Ranking, position: Position, rng: np.random.Generator) -> None:
    """Open a round. The next batch waits for what it asks."""
    pool, plan, memory = ranking.pool, position.plan, ranking.pool.memory
    asked = pool.state.reflections - memory.leg.reflections
    if not memory.has_studied and pool.wants_study(ranking.leader):
        memory.has_studied = bool(plan.studies)
        for number in range(1 if pool.problem.reflector == "small" else plan.studies):
            if pool.may_reflect:
                ask_study(ranking, plan, number, memory.step)
    elif pool.may_reflect and asked <= 2 * plan.reflections and not _gives_up(ranking):
        # Not the leader, which is the baseline until a gain is shown: that mend would never run.
        parent = _favourite(ranking, among_run=True)
        ask_edit(Draw(ranking, parent, Counter([parent.id]), rng), plan, memory.step)
    pool.state.rounds += 1


def _gives_up(ranking: Ranking) -> bool:
    """Whether to go on with worked examples alone."""
    pool = ranking.pool
    return pool.reflections_are_mostly_unusable and bool(ranking.leader.example_rows)


def choose_trials(ranking: Ranking, position: Position) -> list[tuple[int, int]]:
    pool = ranking.pool
    if position.proposing and pool.takes_examples and _add_examples(ranking, position):
        ranking = Ranking(pool)
    favourite = _favourite(ranking)
    weight = FIRST_BATCH if position.step == 1 and position.plan.studies > 1 else 1
    afforded = position.calls_afforded(favourite.length)
    calls = max(1, round(min(afforded, weight * afforded / position.steps_left)))
    rows = {favourite.id: calls}
    baseline = ranking.candidates[0]
    is_unproven = position.closing and favourite is not baseline and not _has_gained(ranking)
    rival = baseline if is_unproven else _rival(ranking, favourite)
    # With few rows, the favourite cannot use all the calls.
    spare = calls - (len(pool.problem.rows) - len(favourite.scores) - len(favourite.example_rows))
    lean = _lean(ranking, favourite) if position.closing and calls >= 3 * LEAN_ROWS else None
    if lean and lean is not rival and lean is not baseline:
        rows[lean.id], calls = LEAN_ROWS, calls - LEAN_ROWS
        rows[favourite.id] = calls
    if rival and (calls >= CALLS_FOR_A_RACE or spare >= SPARE_CALLS):
        rows[rival.id] = max(calls // (2 if position.closing or not rival.scores else 3), spare)
        rows[favourite.id] = max(calls - rows[rival.id], 1)
    return assign_rows(pool, rows, len(rows))


def _add_examples(ranking: Ranking, position: Position) -> list[Candidate]:
    pool, favourite = ranking.pool, _favourite(ranking)
    room = position.example_room(pool)
    if is_flawless(favourite):
        return []
    if any(change.rows for change in ranking.changes):
        bare = without_examples(ranking, favourite)
        return [*bare, *hard_examples(ranking, favourite, room, sure=True)]
    fresh = [c for c in ranking.candidates if c.request and not c.scores]
    parents = {c.id: c for c in [favourite, *fresh, ranking.leader]}
    is_thrifty = position.plan.is_thrifty
    return first_examples(pool, list(parents.values()), room, sure=True, is_thrifty=is_thrifty)


def _favourite(ranking: Ranking, among_run: bool = False) -> Candidate:
    """The best guess. The studies are equals at first, and the earlier one leads."""
    known = [c for c in ranking.candidates if c.scores or not among_run]
    fitting = [c for c in known if c.length <= ranking.pool.max_length]
    shortest = min(known, key=lambda c: c.length)
    return max(fitting or [shortest], key=lambda c: ranking.merit[c.id])


def _has_gained(ranking: Ranking) -> bool:
    """Whether the rows alone, with no prior belief, put the leader ahead of the baseline."""
    before, now = (
        list(c.counted_scores().values()) for c in (ranking.candidates[0], ranking.leader)
    )
    if not before or not now:
        return False
    error = (np.var(before) / len(before) + np.var(now) / len(now)) ** 0.5
    return bool(np.mean(now) - np.mean(before) > error)


def _rival(ranking: Ranking, favourite: Candidate) -> Candidate | None:
    """The prompt with the greatest expected improvement on the favourite."""
    doubts, normal = ranking.posterior.doubt_against(favourite.id), NormalDist()

    def improvement(other: Candidate) -> float:
        doubt = max(float(doubts[other.id]), 1e-6)
        lead = float(ranking.merit[other.id] - ranking.merit[favourite.id]) / doubt
        return doubt * (normal.pdf(lead) + lead * normal.cdf(lead))

    pool = ranking.pool
    others = [
        c
        for c in ranking.candidates
        if c is not favourite
        and c.length <= pool.max_length
        and not barred_rows(pool, c).issuperset(range(len(pool.problem.rows)))
    ]
    rival = max(others, key=improvement, default=None)
    return rival if rival and improvement(rival) >= WORTH_A_RACE else None


def _lean(ranking: Ranking, favourite: Candidate) -> Candidate | None:
    """The favourite without its examples, which needs rows before it can be offered."""
    pool = ranking.pool
    bare = [index for index in favourite.changes if not ranking.changes[index].rows]
    if pool.length(bare) > SHORTER * favourite.length:
        return None
    return pool.holding(bare) or pool.add(bare, "examples", [favourite.id])
