"""How a budget of task calls is shared out."""

import math
from dataclasses import dataclass

from promptgrove.core.errors import InputError
from promptgrove.core.optimizer.config import SearchOptions

MIN_ROWS = 2
ROWS_FOR_A_FIRST_LOOK = 8


@dataclass(frozen=True)
class Plan:
    """What a search is expected to do. It may stop sooner."""

    calls: int
    reflections: int
    proposals: int  # reflections, and edits that need none
    rounds: int


def plan_budget(calls: int, rows: int, options: SearchOptions, starts: int = 1) -> Plan:
    """The plan for `calls` task calls on `rows` search rows, or an error if none is possible."""
    if rows < MIN_ROWS:
        raise InputError(f"A search needs at least {MIN_ROWS} search rows, and there are {rows}.")
    needed = (starts + 2) * min(rows, ROWS_FOR_A_FIRST_LOOK)
    if calls < needed:
        raise InputError(
            f"The budget leaves {max(calls, 0)} calls for the search, too few to test any new "
            f"prompt. Raise max_calls by at least {needed - calls}."
        )
    reflections = min(calls // 12, int(1.9 * math.sqrt(calls)))
    if options.max_reflections is not None:
        reflections = min(reflections, options.max_reflections)
    return Plan(calls, reflections, reflections, max(1, reflections // 4))
