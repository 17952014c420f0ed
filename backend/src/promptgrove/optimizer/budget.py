"""How a budget of task calls is shared out."""

import math
from dataclasses import dataclass

from promptgrove.core.errors import InputError
from promptgrove.core.text.formats import count
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.problem import EXAMPLE_ROOM
from promptgrove.optimizer.selection import selection_for

MIN_ROWS = 2
ROWS_FOR_A_FIRST_LOOK = 8
MAX_CALLS_PER_ROW = 30  # past this, a search only learns its rows by heart
EVOLVING_CALLS = 350  # with fewer, rows cannot tell the parts of an edit apart
THRIFTY_CALLS = 100  # with fewer, tokens are taken to be short too
MAX_CLIMBING_ROUNDS = 10
MAX_DEFAULT_REFLECTIONS = 200
MAX_REFLECTIONS_PER_ROUND = 6
PROPOSING_SHARE = 0.65  # of the steps; later proposals could not be tested
CLOSING_SHARE = 0.15
EXAMPLE_SETS = 6  # spread over the rounds
GENERATIONS = 4.5
MAX_STEPS = 50
CALLS_PER_STEP = 22
MIN_LINE_UP, MAX_LINE_UP = 4, 7
PLACES = 200  # in all line-ups together, which bounds the number of candidates


@dataclass(frozen=True)
class Plan:
    """What a search is expected to do. It may stop sooner."""

    calls: int
    reflections: int  # without second tries
    studies: int  # the first of those reflections
    proposals: int  # reflections, and sets of worked examples
    rounds: int
    steps: int  # batches of task calls: a first look, the rounds, then tests of what they proposed
    climbs: bool  # one line of whole edits, each awaited, in place of many edits spliced
    depth: int = 1  # steps that run while one reflection is in flight
    line_up: int = MIN_LINE_UP  # prompts that run side by side on the same rows
    is_thrifty: bool = False

    @property
    def study_room(self) -> int:
        """Characters that a study may read besides the prompt."""
        return 20_000 if self.is_thrifty else 50_000

    @property
    def study_words(self) -> int:
        return 300 if self.is_thrifty else 500

    @property
    def example_room(self) -> int:
        """Characters of worked examples in one prompt."""
        return 3_600 if self.is_thrifty else EXAMPLE_ROOM


def plan_budget(calls: int, rows: int, options: SearchOptions, starts: int = 1) -> Plan:
    """The plan for `calls` task calls on `rows` search rows, or an error if none is possible."""
    if rows < MIN_ROWS:
        raise InputError(f"A search needs at least {MIN_ROWS} search rows, and there are {rows}.")
    needed = (starts + 2) * min(rows, ROWS_FOR_A_FIRST_LOOK)
    if calls < needed:
        raise InputError(
            f"The budget leaves {count(max(calls, 0), 'call')} for the search, too few to test "
            f"any new prompt. Raise max_calls by at least {needed - calls}."
        )
    if options.max_reflections == 0 and not options.worked_examples and starts == 1:
        raise InputError(
            "With max_reflections at 0 and no worked examples, the search has nothing to try."
        )
    return make_plan(calls, rows, options.max_rounds, options.max_reflections, options)


def make_plan(
    calls: int,
    rows: int,
    max_rounds: int | None,
    max_reflections: int | None,
    options: SearchOptions,
) -> Plan:
    most = MAX_DEFAULT_REFLECTIONS if max_reflections is None else max_reflections
    make = _climbing if calls < EVOLVING_CALLS and selection_for(options).may_climb else _evolving
    return make(min(calls, rows * MAX_CALLS_PER_ROW), rows, max_rounds, most, options)


def _climbing(
    calls: int, rows: int, max_rounds: int | None, most: int, options: SearchOptions
) -> Plan:
    is_thrifty = calls < THRIFTY_CALLS
    # Few rows are soon run, which leaves calls for more rounds.
    rounds = max(1, min(max(2 + calls // 100, calls // rows), calls // 22, MAX_CLIMBING_ROUNDS))
    if max_rounds is not None and max_rounds < rounds:
        calls, rounds = calls * (max_rounds + 1) // (rounds + 1), max_rounds
    studies = min(1 if is_thrifty else 2, most)
    reflections = min(studies + rounds - 1, most)
    proposals = reflections + rounds * options.worked_examples
    steps = max(rounds, 1) + 1
    return Plan(calls, reflections, studies, proposals, rounds, steps, True, is_thrifty=is_thrifty)


def _evolving(
    calls: int, rows: int, max_rounds: int | None, most: int, options: SearchOptions
) -> Plan:
    steps = max(3, min(calls // CALLS_PER_STEP, round(3.5 * calls**0.3), MAX_STEPS))
    rounds = max(1, round(PROPOSING_SHARE * steps) - 1)
    if max_rounds is not None and max_rounds < rounds:
        fewer_steps = min(steps, round(max_rounds / PROPOSING_SHARE) + 4)
        calls, steps, rounds = calls * fewer_steps // steps, fewer_steps, max_rounds
    reflections = min(
        max(1, calls // 12), int(1.9 * math.sqrt(calls)), rounds * MAX_REFLECTIONS_PER_ROUND, most
    )
    studies = min(4 if options.task else 2, reflections)
    proposals = reflections + min(rounds, EXAMPLE_SETS) * options.worked_examples
    depth = max(1, min(4, round(rounds / GENERATIONS)))
    # A small budget runs few prompts at a time: each new one is a miss in the model's prompt cache.
    line_up = max(MIN_LINE_UP, min(MAX_LINE_UP, PLACES // steps, calls // 65))
    return Plan(calls, reflections, studies, proposals, rounds, steps, False, depth, line_up)
