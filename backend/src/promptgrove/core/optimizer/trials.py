"""Chooses which prompts the next step runs, and on which rows."""

from collections import Counter
from itertools import islice

import numpy as np

from promptgrove.core.optimizer.combine import best_under
from promptgrove.core.optimizer.pool import Pool
from promptgrove.core.optimizer.ranking import Ranking
from promptgrove.core.optimizer.state import Candidate

LINE_UP = 4  # prompts that run side by side on the same rows
FINALISTS = 3
BOLDNESS = 1.0
HOPE = 1.5  # standard deviations by which a new prompt may trail and still get a first look


def line_up(
    ranking: Ranking, favourite: Candidate, rng: np.random.Generator, closing: bool
) -> list[Candidate]:
    """The favourite, new prompts that deserve a look, and the winners of posterior draws.

    Where edits have mostly helped, the draws agree and new changes go straight into the
    favourite. Where they have mostly harmed, a change gets rows only while it might be good.
    """
    pool = ranking.pool
    combining = pool.options.selection == "pareto" and not closing
    size = FINALISTS if closing else LINE_UP
    chosen = {favourite.id: favourite}
    if closing:
        chosen[ranking.leader.id] = ranking.leader
    else:
        chosen |= {c.id: c for c in _newcomers(ranking)[: size - 1 - combining]}
    for _ in range(4 * size):
        if len(chosen) >= size:
            break
        belief = ranking.posterior.draw(rng, BOLDNESS)
        if combining:
            winner = best_under(ranking, belief)
        else:
            winner = ranking.candidates[int(ranking.merits(belief).argmax())]
        chosen[winner.id] = winner
    return list(chosen.values())


def _newcomers(ranking: Ranking) -> list[Candidate]:
    """Prompts that have not been run and that no combination will test, most hopeful first."""
    combining = ranking.pool.options.selection == "pareto"
    wholes = {change.source for change in ranking.changes if change.kind == "whole"}
    hope = ranking.merit + HOPE * ranking.doubt - ranking.merit[ranking.leader.id]
    fresh = [c for c in ranking.candidates if not c.scores and (c.id in wholes or not combining)]
    return sorted((c for c in fresh if hope[c.id] > 0), key=lambda c: -hope[c.id])


def assign_rows(pool: Pool, prompts: list[Candidate], rows: int) -> list[tuple[int, int]]:
    """Up to `rows` rows, each for all the prompts that it can tell something about.

    Rows that no prompt has run come first: they also bring new failures to reflect on.
    """
    runs = Counter(row for candidate in pool.state.candidates for row in candidate.scores)
    barred = {c.id: _barred(pool, c) for c in prompts}
    in_the_way = Counter(row for rows_of_one in barred.values() for row in rows_of_one)
    unused = (row for row in pool.row_order if row not in runs and row not in in_the_way)
    chosen = list(islice(unused, rows))
    if len(chosen) < rows:
        taken = set(chosen)
        rest = [row for row in pool.row_order if row not in taken]
        chosen += sorted(rest, key=lambda row: (in_the_way[row], runs[row]))[: rows - len(chosen)]
    return [(c.id, row) for c in prompts for row in chosen if row not in barred[c.id]]


def is_flawless(candidate: Candidate) -> bool:
    scores = [score for score in candidate.scores.values() if score is not None]
    return bool(scores) and min(scores) >= 1


def _barred(pool: Pool, candidate: Candidate) -> set[int]:
    seen = pool.seen_rows(candidate)
    # Before it is called perfect, a prompt must also pass the rows that it was written from.
    if is_flawless(candidate) and len(seen.union(candidate.scores)) == len(pool.problem.rows):
        seen = set(candidate.example_rows)
    return seen.union(candidate.scores)
