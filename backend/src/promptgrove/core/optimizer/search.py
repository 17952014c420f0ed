"""The search loop."""

from collections.abc import Callable

from promptgrove.core.optimizer.config import SearchOptions
from promptgrove.core.optimizer.problem import Problem
from promptgrove.core.optimizer.state import SearchState


async def search(
    problem: Problem,
    options: SearchOptions,
    state: SearchState | None = None,
    on_change: Callable[[SearchState], None] | None = None,
) -> SearchState:
    """Search for a better prompt, or go on from `state`."""
    raise NotImplementedError
