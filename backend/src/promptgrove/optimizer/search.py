"""The search loop: a pipeline in which reflections stay in flight while rows are run.

Each step waits for its own trials and for the reflections that were due then, however early others
finish. So timing never changes a decision, and a resumed search asks for the same calls again.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.core.prompting.prompt_texts import Place
from promptgrove.core.text.formats import count
from promptgrove.optimizer.budget import PROPOSING_SHARE, Plan, plan_budget
from promptgrove.optimizer.children import Reply, accept
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.evidence import record
from promptgrove.optimizer.pool import Pool, evolving
from promptgrove.optimizer.position import budget_used
from promptgrove.optimizer.problem import Outcome, OutOfBudget, Problem, ReflectionFailed
from promptgrove.optimizer.state import Leg, Reflection, SearchState
from promptgrove.optimizer.steps import plan_first_step, plan_next_step, stop
from promptgrove.optimizer.study import choose_study_rows

FAILURES_BEFORE_GIVING_UP = 4
ROOM_FOR_CASES = 2000  # characters that a request needs besides the prompt


async def search(
    problem: Problem,
    options: SearchOptions,
    state: SearchState | None = None,
    on_change: Callable[[SearchState], None] | None = None,
) -> SearchState:
    """Search for a better prompt, or go on from `state`, which is changed in place.

    `on_change` is called whenever the state is fit to save. A finished state comes back as it is,
    unless one of its caps has changed.
    """
    state = SearchState() if state is None else state
    notify = on_change or (lambda _: None)
    pool = Pool(problem, options, state)
    _begin(pool)
    notify(state)
    calls = _Calls(problem)
    try:
        while state.stop_reason is None:
            try:
                await _run_step(pool, calls)
            except OutOfBudget:
                stop(pool, "budget")
            notify(state)
    finally:
        await calls.cancel()
    if ended_empty_handed(state):
        raise ReflectionFailed(
            f"No usable prompt came of {count(len(state.rejections), 'reflection')}. "
            f"The last: {state.rejections[-1].reason}"
        )
    return state


def ended_empty_handed(state: SearchState) -> bool:
    """Such a search has not shown that the prompt is good. To resume it, begin with a new state."""
    all_failed = 0 < state.reflections == state.failed_reflections
    untried = all(candidate.edit == "start" for candidate in state.candidates)
    is_in_vain = all_failed or (untried and state.stop_reason != "perfect")
    return bool(state.stop_reason and state.rejections and is_in_vain)


def check_problem(
    starts: Sequence[Mapping[str, str]],
    options: SearchOptions,
    plan: Plan,
    reflection_room: int,
    *,
    are_files: bool = False,
    places: Mapping[str, Place] | None = None,
) -> None:
    """Raise the `InputError` that a search would, before anything is spent."""
    names = evolving(starts[0], options, are_files, places)
    for start in starts:
        if set(start) != set(starts[0]):
            raise InputError("Every starting prompt must have the same templates.")
        for passage in options.locked:
            if not any(passage in text for text in start.values()):
                raise InputError(f'The locked passage "{passage[:60]}" is not in the prompt.')
        longest = max(len(start[name]) for name in names)
        if plan.reflections and longest + ROOM_FOR_CASES > reflection_room:
            raise InputError(
                f"The prompt has {longest:,} characters, too many for the reflection model to "
                "read and rewrite. Choose a model with a larger context window."
            )


def _begin(pool: Pool) -> None:
    """Start a search, or give a saved one a new plan if its caps have changed."""
    state, memory, options = pool.state, pool.memory, pool.options
    leg = Leg(
        max_calls=pool.problem.max_calls,
        max_rounds=options.max_rounds,
        max_reflections=options.max_reflections,
    )
    # A state from before there were studies was paced by another plan, so it gets a new one.
    is_outdated = memory.study_rows is None and state.stop_reason is None
    if memory.study_rows is None:
        memory.study_rows = choose_study_rows(pool)
    if not state.candidates:
        problem = pool.problem
        plan = plan_budget(problem.max_calls, len(problem.rows), options, len(problem.starts))
        room = problem.reflection_room
        check_problem(
            problem.starts, options, plan, room, are_files=problem.are_files, places=problem.places
        )
        memory.leg = leg
        plan_first_step(pool)
        return
    caps = {"max_calls", "max_rounds", "max_reflections"}
    funded = state.stop_reason == "budget" and budget_used(pool) < PROPOSING_SHARE
    if funded or is_outdated or leg.model_dump(include=caps) != memory.leg.model_dump(include=caps):
        leg.step, leg.calls, leg.rounds = memory.step, state.calls, state.rounds
        leg.reflections, leg.budget_used = state.reflections, budget_used(pool)
        memory.leg, state.stop_reason = leg, None
        del memory.trials[max(leg.max_calls - state.calls, 0) :]


async def _run_step(pool: Pool, calls: "_Calls") -> None:
    state, memory = pool.state, pool.memory
    due = [asked for asked in memory.reflections if asked.due <= memory.step]
    outcomes, replies = await calls.make(state, due)
    _check_the_models_answer(state, outcomes, replies)
    record(pool, outcomes)
    memory.reflections = [asked for asked in memory.reflections if asked.due > memory.step]
    for asked, reply in zip(due, replies, strict=True):
        if not accept(pool, asked, reply) and pool.problem.forget:
            await pool.problem.forget(asked.sample)
    plan_next_step(pool)


class _Calls:
    """The calls in flight."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._reflections: dict[str, asyncio.Task[Reply]] = {}
        self._trials: list[asyncio.Future[Outcome]] = []

    async def make(
        self, state: SearchState, due: list[Reflection]
    ) -> tuple[list[Outcome], list[Reply]]:
        """Start every call that the state lists, and wait for the trials and the `due` replies."""
        self._trials = [
            asyncio.ensure_future(self._problem.evaluate(state.candidates[index], row))
            for index, row in state.memory.trials
        ]
        for asked in state.memory.reflections:
            if asked.sample not in self._reflections:
                self._reflections[asked.sample] = asyncio.create_task(self._reflect(asked))
        await asyncio.gather(*self._trials, *(self._reflections[asked.sample] for asked in due))
        replies = [self._reflections.pop(asked.sample).result() for asked in due]
        return [trial.result() for trial in self._trials], replies

    async def cancel(self) -> None:
        tasks: list[asyncio.Future[Any]] = [*self._trials, *self._reflections.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _reflect(self, asked: Reflection) -> Reply:
        try:
            return await self._problem.reflect(asked.messages, asked.sample)
        except ReflectionFailed as failure:
            return failure


def _check_the_models_answer(
    state: SearchState, outcomes: list[Outcome], replies: list[Reply]
) -> None:
    """Fail before the step is recorded, so that a resumed search makes these calls again."""
    if outcomes and not state.calls and all(outcome.score is None for outcome in outcomes):
        cause = outcomes[0].feedback or "no cause was given."
        raise PromptgroveError(f"No score came of the first {count(len(outcomes), 'row')}: {cause}")
    failed = state.failed_reflections + sum(isinstance(r, ReflectionFailed) for r in replies)
    answered = state.reflections - len(state.memory.reflections) + len(replies)
    if replies and failed == answered >= FAILURES_BEFORE_GIVING_UP:
        raise ReflectionFailed(f"All {failed} reflections failed. The last: {replies[-1]}")
