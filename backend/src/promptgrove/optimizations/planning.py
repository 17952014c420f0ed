"""How a run's budget is shared out."""

from dataclasses import dataclass

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.rendering import media_templates
from promptgrove.core.text.formats import count
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.schemas import Scorer
from promptgrove.llm.keys import KeyStore
from promptgrove.optimizations.added_cases import stage_of
from promptgrove.optimizations.reflections import reflection_room
from promptgrove.optimizations.row_sets import choose_rows
from promptgrove.optimizations.schemas import NewOptimization, OptimizeOptions, RowSets, Setup
from promptgrove.optimizer.budget import Plan, plan_budget
from promptgrove.optimizer.search import check_problem
from promptgrove.prompts.service import require_runnable, texts_of, version_of
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.subjects import target_of
from promptgrove.stats.paired import smallest_detectable_gain
from promptgrove.workspace.folder import Workspace

FEW_TEST_ROWS = 50


@dataclass(frozen=True)
class Planned:
    dataset: Dataset
    baseline: Version
    setup: Setup
    rows: RowSets
    plan: Plan


def plan_run(
    workspace: Workspace, dataset_id: int, new: NewOptimization, scorers: list[Scorer]
) -> Planned:
    """Refuses a run that could not work, before any call."""
    if not any(scorer.weight for scorer in scorers):
        raise InputError(
            "The optimizer needs a score to raise. Add an evaluator with a weight, "
            "or draft a judge from your labels."
        )
    versions, options = list(dict.fromkeys(new.versions)), new.options
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        starts = [
            require_runnable(session, version_of(session, dataset_id, v).id) for v in versions
        ]
        _check_agents(starts)
    rows = choose_rows(workspace.db, dataset, starts, options)
    calls = search_calls(options.max_calls, rows, tests_so_far=0)
    plan = plan_search(calls, rows, options, len(versions))
    if options.add_cases:
        sources = (s for v in starts for _, s in media_templates(prompt_of(v), dataset.columns))
        if any(source.variables for source in sources):
            raise InputError(
                "The prompt sends each row's image or PDF, which a model cannot write. "
                "Leave add_cases out."
            )
        try:
            plan_budget(stage_of(options, calls, 0)[1], len(rows.search), options, len(versions))
        except InputError:
            raise InputError(
                "The budget is too small to pause for add_cases. Raise max_calls."
            ) from None
    room = reflection_room(reflector_for(options, starts[0]), KeyStore(workspace.home))
    texts = [texts_of(start) for start in starts]
    places = None if starts[0].agent else prompt_of(starts[0]).places()
    check_problem(texts, options, plan, room, are_files=places is None, places=places)
    setup = Setup(versions=versions, options=options, scorers=scorers, search_calls=calls)
    return Planned(dataset, starts[0], setup, rows, plan)


def _check_agents(starts: list[Version]) -> None:
    if any(start.agent != starts[0].agent for start in starts):
        raise InputError("The versions to start from must all be prompts, or all the same agent.")
    if not texts_of(starts[0]):
        raise InputError(
            "The agent has no text to optimize. List its prompts or settings under agent.files."
        )


def search_calls(max_calls: int, rows: RowSets, tests_so_far: int) -> int:
    """Rows to run, once the baseline, earlier winners and the next one have met the test rows."""
    return int((max_calls - rows.test_calls * (max(tests_so_far, 1) + 1)) / rows.calls_per_row)


def plan_search(calls: int, rows: RowSets, options: OptimizeOptions, starts: int = 1) -> Plan:
    try:
        return plan_budget(calls, len(rows.search), options, starts)
    except InputError as error:
        cause = f"{error} The final test uses {count(rows.test_calls, 'call')} a prompt."
        if rows.calls_per_row > 1:
            cause += f" Multiply by {rows.calls_per_row:.1f}, the calls in a conversation."
        raise InputError(cause) from None


def reflection_model(options: OptimizeOptions, task_model: ModelSpec) -> ModelSpec:
    return options.reflection_model or task_model.without_sampling()


def reflector_for(options: OptimizeOptions, baseline: Version) -> ModelSpec:
    if options.reflection_model:
        return options.reflection_model
    if not isinstance(target := target_of(baseline), ModelSpec):
        raise InputError("An agent needs a model to rewrite its files. Set reflection_model.")
    return reflection_model(options, target)


def few_rows_caveat(rows: int) -> list[str]:
    if rows >= FEW_TEST_ROWS:
        return []
    gain = smallest_detectable_gain(rows)
    limit = (
        "no gain at all" if gain >= 1 else f"only a gain of about {100 * gain:.0f} points or more"
    )
    return [
        f"With {count(rows, 'test row')}, a test can reliably show {limit}. "
        "A smaller gain needs more test rows, in the dataset and in the budget."
    ]
