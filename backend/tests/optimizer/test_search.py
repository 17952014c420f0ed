"""The loop: results, budgets, failures, resuming and timing."""

import asyncio
import selectors
from dataclasses import replace
from statistics import fmean

import pytest

from benchmarks.arena.play import Player
from benchmarks.arena.world import SEED_PROMPT, WORLDS, World
from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.optimizer.budget import plan_budget
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.problem import Outcome, OutOfBudget, ReflectionFailed
from promptgrove.optimizer.search import search
from promptgrove.optimizer.state import SearchState
from support.search import (
    SOUNDS,
    START,
    Zoo,
    animal_rows,
    current_prompt,
    follow_the_rules,
    tagged,
    teach_one_sound,
)

DEFAULTS = SearchOptions()


def run_on_a_virtual_clock(coroutine):
    """The result and the seconds that it took, where waiting takes no real time."""

    class Skipper(selectors.DefaultSelector):
        now = 0.0

        def select(self, timeout=None):
            self.now += timeout or 0
            return super().select(0)

    selector = Skipper()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.now
    try:
        return loop.run_until_complete(coroutine), selector.now
    finally:
        loop.close()


def player(name="noisy", seed=0, **settings):
    return Player(World(WORLDS[name], seed), **settings)


@pytest.mark.parametrize(("name", "gain"), [("rules", 0.3), ("noisy", 0.2), ("habits", 0.15)])
async def test_the_true_score_rises_within_the_budget(name, gain):
    gains = []
    for game in (player(name, seed) for seed in range(3)):
        state = await search(game.problem(500), DEFAULTS)
        truth = game.world.true_score
        gains.append(truth(game.prompt_of(state.best)) - truth(SEED_PROMPT))
        assert state.calls == game.spent["task_calls"] <= 500
        assert game.spent["reflect_calls"] <= plan_budget(500, 300, DEFAULTS).reflections
        assert state.stop_reason == "max_calls"
        assert all(c.reason and c.status != "testing" for c in state.candidates)
        assert [c.id for c in state.candidates if c.status == "best"] == [state.best_id]
    assert fmean(gains) > gain


def test_reflections_overlap_and_timing_changes_no_decision():
    slow = player(task_seconds=0.05, reflect_seconds=0.8)
    timed, seconds = run_on_a_virtual_clock(search(slow.problem(1000), DEFAULTS))
    instant, _ = run_on_a_virtual_clock(search(player().problem(1000), DEFAULTS))
    assert timed == instant
    assert timed.reflections == 60  # 48 s, one after another
    assert seconds < 10


async def test_a_search_resumed_from_any_save_makes_the_same_calls():
    saves = []
    whole = await search(
        player().problem(200), DEFAULTS, on_change=lambda s: saves.append(s.model_dump_json())
    )
    for save in (saves[0], saves[3], saves[-2], saves[-1]):
        game, saved = player(), SearchState.model_validate_json(save)
        calls_before = saved.calls
        assert await search(game.problem(200), DEFAULTS, saved) == whole
        assert game.spent["task_calls"] == whole.calls - calls_before


async def test_an_error_cancels_the_calls_in_flight_and_leaves_a_resumable_state():
    game, state = player(), SearchState()

    async def evaluate(candidate, row):
        if game.spent["task_calls"] == 90:
            raise ConnectionError("down")
        return await game.evaluate(candidate, row)

    with pytest.raises(ConnectionError):
        await search(replace(game.problem(200), evaluate=evaluate), DEFAULTS, state)
    assert asyncio.all_tasks() == {asyncio.current_task()}
    resumed = await search(player().problem(200), DEFAULTS, state)
    assert resumed == await search(player().problem(200), DEFAULTS)


async def test_a_finished_search_goes_on_with_a_larger_budget():
    gains = []
    for game in (player("rules", seed) for seed in range(16)):
        state = await search(game.problem(150), DEFAULTS)
        before = game.world.true_score(game.prompt_of(state.best))
        state = await search(game.problem(600), DEFAULTS, state)
        assert 590 < game.spent["task_calls"] == state.calls <= 600
        gains.append(game.world.true_score(game.prompt_of(state.best)) - before)
    # Any change to a request's wording draws other replies, and a single search can be unlucky.
    assert fmean(gains) > 0.05 and sum(gain > 0 for gain in gains) > 12


@pytest.mark.parametrize("calls", [24, 37, 60, 151])
async def test_a_tiny_budget_tests_a_proposal_and_is_never_passed(calls):
    zoo = Zoo()
    state = await zoo.search(calls)
    assert len(set(zoo.evaluations)) == len(zoo.evaluations) <= calls
    assert any(candidate.scores for candidate in state.candidates[1:])


async def test_a_budget_for_only_the_baseline_is_refused_before_any_call():
    zoo = Zoo()
    with pytest.raises(InputError, match="Raise max_calls by at least 14"):
        await zoo.search(10)
    assert not zoo.evaluations


@pytest.mark.parametrize("affordable", [0, 150])
async def test_running_out_of_money_ends_with_the_best_so_far(affordable):
    def answer(text, row):
        if len(zoo.evaluations) > affordable:
            raise OutOfBudget("spent")
        return follow_the_rules(text, row)

    zoo = Zoo(animal_rows(200), answer=answer)
    state = await zoo.search(600)
    assert state.stop_reason == "budget"
    assert (state.best_id > 0) == (affordable > 0)


async def test_a_token_cap_paces_the_search_so_that_it_still_closes():
    game = player("rules")

    def used():
        return (game.spent["task_tokens"] + game.spent["reflect_tokens"]) / 100_000

    state = await search(replace(game.problem(100_000), budget_used=used), DEFAULTS)
    assert state.stop_reason == "budget"
    assert 0.85 < used() < 1.03
    assert not state.memory.reflections
    assert game.world.true_score(game.prompt_of(state.best)) > 0.7


@pytest.mark.parametrize("calls", [24, 300])
async def test_when_every_reflection_fails_the_search_fails_with_the_cause(calls):
    def rewrite(request):
        raise ReflectionFailed("no such model")

    with pytest.raises(ReflectionFailed, match="no such model"):
        await Zoo(rewrite=rewrite).search(calls, worked_examples=True)


async def test_failed_and_cut_off_reflections_are_counted_and_the_search_goes_on():
    def rewrite(request):
        if len(zoo.requests) == 1:
            raise ReflectionFailed("timed out")
        if len(zoo.requests) == 2:
            return "<new_prompt>Say what", True
        return teach_one_sound(request)

    zoo = Zoo(rewrite=rewrite)
    state = await zoo.search()
    assert state.failed_reflections == 1
    assert "timed out" in state.rejections[0].reason
    assert "cut off" in state.rejections[1].reason
    assert state.best.score > 0.7


async def test_rows_without_a_score_are_left_out_and_a_start_without_any_fails():
    def answer(text, row):
        broken = Outcome(None, feedback="the judge is down")
        return broken if row.expected in down else follow_the_rules(text, row)

    down = {"hiss"}
    state = await Zoo(answer=answer).search()
    assert None in state.best.scores.values()
    assert set(state.best.counted_scores().values()) == {1}
    down = set(SOUNDS.values())
    with pytest.raises(PromptgroveError, match="the judge is down"):
        await Zoo(answer=answer).search()


@pytest.mark.parametrize("seed", range(4))
async def test_when_no_prompt_changes_the_output_the_baseline_stays(seed):
    state = await Zoo(answer=lambda text, row: "baa").search(seed=seed, worked_examples=True)
    assert len(state.candidates) > 5
    assert state.best.texts == START


async def test_a_climb_mends_its_best_guess_while_the_baseline_still_leads():
    def answer(text, row):
        slips = "Mind" in text and int(row.inputs["question"].split()[-1]) % 23 == 0
        return "moo" if row.expected == "roar" or slips else row.expected

    def rewrite(request):
        return tagged(f"{current_prompt(request)}\n- Mind point {len(request)}.")

    def watch(state):
        mends = [asked for asked in state.memory.reflections if asked.edit == "targeted"]
        asked_while.update((state.best_id == 0, asked.parents == [0]) for asked in mends)

    asked_while = set()
    for seed in range(4):
        problem = Zoo(animal_rows(300), answer=answer, rewrite=rewrite).problem(200)
        await search(problem, SearchOptions(worked_examples=False, seed=seed), on_change=watch)
    assert (True, False) in asked_while


@pytest.mark.parametrize("calls", [200, 400])
async def test_rows_that_a_prompt_holds_or_was_mended_for_do_not_count_for_it(calls):
    state = await Zoo(animal_rows(40)).search(calls, worked_examples=True)
    assert any(candidate.example_rows for candidate in state.candidates)
    for candidate in state.candidates:
        assert not {*candidate.example_rows} & {*candidate.scores}
        if candidate.edit != "study":
            assert not {*candidate.shown_rows} & {*candidate.counted_scores()}


async def test_the_state_does_not_grow_with_the_rows():
    state = await Zoo(animal_rows(100_000)).search(200)
    assert len(state.model_dump_json()) < 200_000
