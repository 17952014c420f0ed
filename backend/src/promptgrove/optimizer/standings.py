"""Writes the ranking into the state, in the form that people read."""

from collections import Counter

import numpy as np

from promptgrove.core.text.formats import count
from promptgrove.optimizer.ranking import LEAN_ROWS, NEARLY_AS_GOOD, SHORTER, Ranking
from promptgrove.optimizer.state import Candidate, Progress, SearchState, Status


def publish(ranking: Ranking, wins: Counter[int]) -> None:
    state, posterior = ranking.pool.state, ranking.posterior
    scores = np.clip(posterior.mean.scores, 0, 1).tolist()
    deviations = np.sqrt(np.maximum(np.diag(posterior.covariance), 0)).tolist()
    in_best = Counter(
        ranking.changes[i].source
        for i in ranking.leader.changes
        if ranking.changes[i].kind != "heading"
    )
    state.best_id = ranking.leader.id
    for candidate in ranking.candidates:
        if ranking.rows_run[candidate.id]:
            candidate.score, candidate.uncertainty = scores[candidate.id], deviations[candidate.id]
            if candidate.edit == "start":
                candidate.score = _plausible(candidate.score, candidate)
        candidate.on_front = candidate.id in wins
        candidate.status, candidate.reason = _status(ranking, candidate, in_best[candidate.id])
    if state.stop_reason == "perfect":  # measured on all its rows, so no estimate is needed
        state.best.score = 1.0
    state.cost_front, state.shorter_id = _cost_front(ranking), _shorter(ranking)
    if state.best.score is not None:
        point = Progress(
            round=state.rounds, calls=state.calls, best_id=state.best_id, score=state.best.score
        )
        state.history = [*(p for p in state.history if p.calls < state.calls), point]


def _status(ranking: Ranking, candidate: Candidate, in_best: int) -> tuple[Status, str]:
    rows, searching = ranking.rows_run[candidate.id], ranking.pool.state.stop_reason is None
    tested = count(rows, "row")
    behind = ranking.merit[ranking.leader.id] - ranking.merit[candidate.id]
    hopeful = behind < ranking.doubt[candidate.id]
    if candidate is ranking.leader:
        return "best", f"The best so far, judged on {tested} and on its relatives' results."
    if in_best and candidate.edit != "start":
        return "kept", f"The best prompt holds {in_best} of the changes that it brought."
    if candidate.on_front:
        return "kept", "It leads on some rows, categories or evaluators."
    if searching and hopeful:
        return "testing", "It is too close to the best to tell yet."
    if not rows:
        return "dropped", "It was not run: results for prompts like it gave others a better chance."
    if behind <= 0:
        return "dropped", f"On {tested}, it did not show enough of a gain over the best."
    return "dropped", f"After {tested}, it is about {100 * behind:.1f} points behind the best."


def leads_over_the_best(state: SearchState, other: Candidate) -> list[float]:
    """On each of its rows that a leading prompt has run too, its score less the best of theirs."""
    least = (state.best.score or 0) - NEARLY_AS_GOOD
    leading = [c for c in state.candidates if c is not other and (c.score or 0) >= least]
    theirs = [candidate.counted_scores() for candidate in leading]
    return [
        score - max(met)
        for row, score in other.counted_scores().items()
        if (met := [scores[row] for scores in theirs if row in scores])
    ]


def _plausible(estimate: float, start: Candidate) -> float:
    """Gains overlap, so a sum of them can flatter a poor start beyond what its own rows allow."""
    scores = start.counted_scores().values()
    smoothed = (sum(scores) + 1) / (len(scores) + 2)
    error: float = (smoothed * (1 - smoothed) / len(scores)) ** 0.5
    return min(estimate, sum(scores) / len(scores) + error)


def _shorter(ranking: Ranking) -> int | None:
    """The shortest prompt that has been run, and seems nearly as good as the best."""
    leader, scores = ranking.leader, ranking.posterior.mean.scores

    def is_close(other: Candidate) -> bool:
        leads = leads_over_the_best(ranking.pool.state, other)
        kept_up = len(leads) >= LEAN_ROWS and min(leads) >= -NEARLY_AS_GOOD
        return bool(
            kept_up or scores[other.id] >= max(scores[leader.id] - NEARLY_AS_GOOD, scores[0])
        )

    short = [c for c in ranking.candidates[1:] if c.length <= SHORTER * leader.length]
    offers = [c for c in short if ranking.eligible[c.id] and is_close(c)]
    return min(offers, key=lambda c: c.length).id if offers else None


def _cost_front(ranking: Ranking) -> list[int]:
    """The well-tested candidates that no cheaper one matches. Tokens stand in for unknown costs."""
    priced = ranking.candidates[0].cost
    points = [
        ((c.cost if priced else c.tokens) or 0, c.length, -c.score, c.id)
        for c in ranking.candidates
        if c.score is not None and ranking.well_tested[c.id]
    ]
    front, record = [], 1.0
    for _, _, loss, index in sorted(points):
        if loss < record:
            front.append(index)
            record = loss
    return front
