"""The search's decisions: given all results so far, what the next step does, or why it stops.

Nothing here waits or reads a clock, so the same seed and replies always give the same search.
"""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from promptgrove.core.optimizer.budget import (
    CLOSING_SHARE,
    MAX_REFLECTIONS_PER_ROUND,
    PROPOSING_SHARE,
    ROUNDS_PER_EXAMPLE_SET,
    ROWS_FOR_A_FIRST_LOOK,
    Plan,
    make_plan,
)
from promptgrove.core.optimizer.combine import best_under
from promptgrove.core.optimizer.examples import add_examples
from promptgrove.core.optimizer.parents import pareto_wins
from promptgrove.core.optimizer.pool import Pool
from promptgrove.core.optimizer.proposals import ask
from promptgrove.core.optimizer.ranking import Ranking
from promptgrove.core.optimizer.standings import publish
from promptgrove.core.optimizer.state import Candidate, StopReason
from promptgrove.core.optimizer.trials import LINE_UP, assign_rows, is_flawless, line_up

FIRST_ROWS = 32
PERFECT_ROWS = 200  # or all the rows that there are


@dataclass(frozen=True)
class _Position:
    """Where the search stands in its plan."""

    plan: Plan
    step: int
    calls_left: int
    budget_used: float

    @property
    def steps_left(self) -> int:
        return self.plan.steps - self.step

    @property
    def proposing(self) -> bool:
        return self.step <= self.plan.rounds and self.budget_used < PROPOSING_SHARE

    @property
    def closing(self) -> bool:
        closing_steps = max(1, round(CLOSING_SHARE * self.plan.steps))
        return self.steps_left <= closing_steps or self.budget_used >= 1 - CLOSING_SHARE


def budget_used(pool: Pool) -> float:
    return pool.problem.budget_used() if pool.problem.budget_used else 0.0


def plan_first_step(pool: Pool) -> None:
    """Run the first prompts on the same rows, to have failures to reflect on."""
    pool.add_starts()
    starts = pool.state.candidates
    share = _position(pool).plan.calls // (10 * len(starts))
    rows = min(max(share, ROWS_FOR_A_FIRST_LOOK), FIRST_ROWS)
    pool.memory.trials = assign_rows(pool, starts, rows)


def plan_next_step(pool: Pool) -> None:
    state, memory = pool.state, pool.memory
    memory.step += 1
    ranking, position = Ranking(pool), _position(pool)
    memory.variances = ranking.posterior.learned_variances()
    wins = pareto_wins(ranking)
    state.stop_reason = _stop_reason(ranking, position)
    publish(ranking, wins)
    if state.stop_reason:
        return

    rng = np.random.default_rng([pool.options.seed, memory.step])
    favourite = ranking.leader
    if pool.options.selection == "pareto" and position.steps_left > 1:
        favourite = best_under(ranking, ranking.posterior.mean)
    prompts = line_up(ranking, favourite, rng, position.closing)
    if position.proposing:
        prompts += _propose(ranking, favourite, wins, position, rng)
    elif len(prompts) == 1 and not is_flawless(favourite) and favourite is ranking.leader:
        return  # there is nothing to compare it with
    if is_flawless(ranking.leader) and all(c is not ranking.leader for c in prompts):
        prompts.append(ranking.leader)
    memory.trials = assign_rows(pool, prompts, _rows_for(len(prompts), position))
    del memory.trials[position.calls_left :]


def stop(pool: Pool, reason: StopReason) -> None:
    """End now, with the results that are in the state."""
    pool.state.stop_reason = reason
    ranking = Ranking(pool)
    publish(ranking, pareto_wins(ranking))


def _position(pool: Pool) -> _Position:
    state, leg = pool.state, pool.memory.leg
    plan = make_plan(
        max(leg.max_calls - leg.calls, 0),
        len(pool.problem.rows),
        None if leg.max_rounds is None else max(leg.max_rounds - leg.rounds, 0),
        None if leg.max_reflections is None else max(leg.max_reflections - leg.reflections, 0),
        pool.options,
    )
    spent = state.calls - leg.calls
    used = (budget_used(pool) - leg.budget_used) / max(1 - leg.budget_used, 1e-9)
    calls_left = plan.calls - spent
    if used > 0 and spent:
        calls_left = min(calls_left, int(spent * (1 - used) / used))
    return _Position(plan, pool.memory.step - leg.step, calls_left, used)


def _rows_for(prompts: int, position: _Position) -> int:
    plan = position.plan
    calls = min(position.calls_left / position.steps_left, 2 * plan.calls / plan.steps)
    if position.closing:
        return max(1, int(calls / prompts))
    # Under a cap on tokens, reflections use up steps' worth of it too, so few steps may remain.
    return max(min(3, position.calls_left // prompts), round(calls / max(prompts, LINE_UP)), 1)


def _propose(
    ranking: Ranking,
    favourite: Candidate,
    wins: Counter[int],
    position: _Position,
    rng: np.random.Generator,
) -> list[Candidate]:
    """Start a round. Returns the prompts that are ready to run at once."""
    pool, state, plan = ranking.pool, ranking.pool.state, position.plan
    asked = state.reflections
    target = math.ceil(plan.reflections * position.step / plan.rounds)
    due = pool.memory.step + plan.depth - 1
    for _ in range(min(target - (asked - pool.memory.leg.reflections), MAX_REFLECTIONS_PER_ROUND)):
        ask(ranking, favourite, wins, due, rng)
    state.rounds += 1
    if pool.options.worked_examples and (position.step - 1) % ROUNDS_PER_EXAMPLE_SET == 0:
        if child := add_examples(pool, favourite, rng):
            return [child]
    return []


def _stop_reason(ranking: Ranking, position: _Position) -> StopReason | None:
    pool, state, leg = ranking.pool, ranking.pool.state, ranking.pool.memory.leg
    if _is_perfect(ranking):
        return "perfect"
    if _has_plateaued(ranking, position):
        return "plateau"
    if position.steps_left > 0 and position.calls_left > 0:
        return None
    if leg.max_calls - state.calls < LINE_UP:
        return "max_calls"
    if position.budget_used >= 1 - CLOSING_SHARE:
        return "budget"
    if state.rounds == pool.options.max_rounds:
        return "max_rounds"
    return "max_reflections" if state.reflections == pool.options.max_reflections else "exhausted"


def _is_perfect(ranking: Ranking) -> bool:
    pool, leader, weights = ranking.pool, ranking.leader, ranking.pool.options.objectives
    if weights.cost or weights.latency or weights.length or leader.length > pool.max_length:
        return False
    wanted = min(PERFECT_ROWS, len(pool.problem.rows) - len(leader.example_rows))
    scored = sum(score is not None for score in leader.scores.values())
    return is_flawless(leader) and len(leader.scores) >= wanted and scored >= 0.9 * wanted


def _has_plateaued(ranking: Ranking, position: _Position) -> bool:
    """Compares the leader with an earlier one by today's estimates, which luck has left."""
    plateau, state = ranking.pool.options.plateau, ranking.pool.state
    # The first replies need `depth` steps to arrive, and waiting for them is no plateau.
    if not plateau or not position.plan.depth + plateau.patience < position.step:
        return False
    then = [p.best_id for p in state.history if p.round <= state.rounds - plateau.patience]
    gain = ranking.merit[ranking.leader.id] - ranking.merit[then[-1] if then else 0]
    return position.proposing and bool(gain <= plateau.threshold)
