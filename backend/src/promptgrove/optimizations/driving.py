"""Sets the engine to work on real models, for a prompt, an agent or a judge alike."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pydantic import BaseModel
from sqlalchemy import update
from sqlmodel import Session, col

from promptgrove.core.prompting.example_turns import takes_nearest, with_every_example
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.downsizings import Downsizing
from promptgrove.db.tables.judges import Tuning
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.jobs.model_access import Work
from promptgrove.llm.context import context_window
from promptgrove.llm.keys import KeyStore
from promptgrove.optimizations.problem import example_form
from promptgrove.optimizations.reflections import (
    CHARACTERS_PER_TOKEN,
    forget_reflection,
    reflecting,
    reflection_room,
)
from promptgrove.optimizations.reserve import FinalTestReserve
from promptgrove.optimizer.pool import length_of
from promptgrove.optimizer.problem import EXAMPLE_ROOM, Outcome, Problem, Row
from promptgrove.optimizer.state import Candidate

EXAMPLES_SHARE = 0.6  # of the task model's context
EMBEDDED_EXAMPLE_ROOM = 2400  # characters; on a CPU, each new prompt takes long to read
Run = type[Optimization] | type[Tuning] | type[Downsizing]


@dataclass(frozen=True)
class Models:
    task: ModelSpec | None  # None for an agent
    reflector: ModelSpec

    def example_room(self, starts: Sequence[Mapping[str, str]], keys: KeyStore) -> int:
        """Characters of worked examples, which leave room in the context for all else."""
        if self.task is None:
            return EXAMPLE_ROOM
        room = int(EXAMPLES_SHARE * context_window(self.task, keys) * CHARACTERS_PER_TOKEN)
        most = EMBEDDED_EXAMPLE_ROOM if self.task.is_local else EXAMPLE_ROOM
        return min(most, max(room - length_of(starts[0]), room // 4))


def problem_on(
    work: Work,
    models: Models,
    rows: Sequence[Row],
    starts: Sequence[Mapping[str, str]],
    evaluate: Callable[[Candidate, int], Awaitable[Outcome]],
    max_calls: int,
    reserve: FinalTestReserve | None,
) -> Problem:
    """`reserve` is given where there is a cap on tokens or money, which then paces the search."""
    task, reflector = models.task, models.reflector
    keys = KeyStore(work.workspace.home)
    is_same = task is not None and task.name == reflector.name
    calls: dict[str, str] = {}
    return Problem(
        rows=rows,
        starts=starts,
        evaluate=evaluate,
        reflect=reflecting(work.gateway, reflector, rows, calls),
        forget=partial(forget_reflection, work, calls),
        max_calls=max_calls,
        reflection_room=reflection_room(reflector, keys),
        budget_used=reserve.share_used if reserve else None,
        example_room=models.example_room(starts, keys),
        # A model on this machine's processor would read them anew for every row.
        takes_nearest=bool(task and not task.is_local),
        task_model=task.name if task else "",
        reflector="small" if reflector.is_local else "same" if is_same else "other",
    )


def for_prompts(problem: Problem, dataset: Dataset, prompts: Sequence[Prompt]) -> Problem:
    """With what the engine must know of chat prompts. The first is the baseline."""
    has_files = any(row.files for row in problem.rows)  # an example would lack its picture
    given = [with_every_example(prompt).examples for prompt in prompts]
    return replace(
        problem,
        places=prompts[0].places(),
        example_form="none" if has_files else example_form(dataset, prompts[0]),
        takes_nearest=problem.takes_nearest and all(map(takes_nearest, prompts)),
        given_examples=["\n".join(str(turn.get("content")) for turn in own) for own in given],
    )


def save_state(work: Work, table: Run, run_id: int, state: BaseModel) -> None:
    work.writer.add(_store_states, (table, run_id, state.model_dump_json()))


def _store_states(session: Session, states: list[tuple[Run, int, str]]) -> None:
    newest = {(table, run_id): state for table, run_id, state in states}
    for (table, run_id), state in newest.items():
        ours = update(table).where(col(table.id) == run_id)
        session.connection().execute(ours.values(state=state))
