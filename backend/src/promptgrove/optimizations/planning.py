"""How a run's budget is shared out, and what it is expected to take."""

from dataclasses import dataclass
from math import ceil

from sqlmodel import col, func, select

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.rendering import media_templates
from promptgrove.core.text.formats import count
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output
from promptgrove.evaluators.schemas import Scorer
from promptgrove.llm.estimates import Estimate, estimate_tokens
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.tokens import likely_tokens
from promptgrove.optimizations.added_cases import stage_of, waves_of
from promptgrove.optimizations.problem import reflection_room
from promptgrove.optimizations.row_sets import choose_rows
from promptgrove.optimizations.schemas import (
    NewOptimization,
    OptimizationForecast,
    OptimizeOptions,
    RowSets,
    Setup,
)
from promptgrove.optimizer.budget import Plan, plan_budget
from promptgrove.optimizer.cases.case_writing import CASES_PER_CALL
from promptgrove.optimizer.pool import length_of
from promptgrove.optimizer.search import check_problem
from promptgrove.prompts.service import require_runnable, texts_of, version_of
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.forecast import Sample, forecast_of
from promptgrove.runs.schemas import Forecast
from promptgrove.runs.subjects import target_of
from promptgrove.stats.paired import smallest_detectable_gain
from promptgrove.workspace.folder import Workspace

FEW_TEST_ROWS = 50
TYPICAL_GROWTH = 2000  # characters of instructions
TYPICAL_EXAMPLES = 0.5  # of the room for them
ROWS_IN_A_REFLECTION = 8
CALLS_A_REFLECTION_LASTS = 15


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


def forecast(
    workspace: Workspace, planned: Planned, latency: float | None = None
) -> OptimizationForecast:
    """`latency` is that of a trial call; by default, the baseline's stored outputs give it."""
    rows, plan = planned.rows, planned.plan
    length = length_of(texts_of(planned.baseline))
    options = planned.setup.options
    examples = TYPICAL_EXAMPLES * plan.example_room * options.worked_examples
    growth = min(TYPICAL_GROWTH + int(examples), max(0, (options.max_length or 10**9) - length))
    calls = plan.calls + 2 * len(rows.test) * planned.baseline.repeats
    writing = max(
        ceil(options.add_cases / CASES_PER_CALL), min(options.add_cases, 4 * waves_of(options))
    )
    expected = expected_spend(workspace, planned, calls, plan.reflections + writing, growth)
    expected.task_calls = min(expected.task_calls, options.max_calls)
    if latency is None:
        mean = select(func.avg(Output.latency)).where(col(Output.version_id) == planned.baseline.id)
        with workspace.db.read() as session:
            latency = session.exec(mean).one()
    return OptimizationForecast(
        **vars(expected),
        search_rows=len(rows.search),
        test_rows=len(rows.test),
        search_calls=plan.calls,
        proposals=plan.proposals,
        seconds=None if latency is None else latency * _calls_in_a_line(planned, expected),
        caveats=few_rows_caveat(len(rows.test)),
    )


def expected_spend(
    workspace: Workspace, planned: Planned, calls: int, reflections: int, growth: int = 0
) -> Forecast:
    """`growth` is the characters by which the average candidate is longer than the baseline."""
    setup, baseline = planned.setup, planned.baseline
    sample = Sample(workspace.db, planned.dataset)
    plain = sample.writing(baseline)
    own_tokens = likely_tokens("".join(texts_of(baseline).values()))
    row_tokens = max(plain.input_tokens - own_tokens, 0) + 3 * plain.output_tokens
    own_tokens += min(growth, TYPICAL_GROWTH) // 4  # a reflection reads no worked examples
    reflector, rows = reflector_for(setup.options, baseline), len(planned.rows.search)
    return forecast_of(
        sample.writing(baseline, growth // 4) * calls,
        sample.grading_by(setup.scorers) * calls,
        reflecting_spend(reflector, planned.plan, reflections, own_tokens, row_tokens, rows),
    )


def reflecting_spend(
    reflector: ModelSpec, plan: Plan, calls: int, prompt_tokens: int, row_tokens: float, rows: int
) -> Estimate:
    """Of a search's reflections. Each reads a few rows, and a study up to half of them."""
    studied = min(rows // 2 * row_tokens, plan.study_room // 4) * min(
        plan.studies / max(calls, 1), 1
    )
    request_tokens = 500 + prompt_tokens + round(ROWS_IN_A_REFLECTION * row_tokens + studied)
    return estimate_tokens(reflector, request_tokens, 2 * prompt_tokens + 200) * calls


def check_caps_suffice(workspace: Workspace, planned: Planned) -> None:
    options = planned.setup.options
    if options.max_tokens is None and options.max_cost is None:
        return
    least_calls = 2 * len(planned.rows.test) * planned.baseline.repeats + 3 * ROWS_IN_A_REFLECTION
    least = expected_spend(workspace, planned, least_calls, 1)
    needs = "The final test and one proposal need about"
    if options.max_tokens is not None and options.max_tokens < least.tokens:
        raise InputError(f"{needs} {least.tokens:,} tokens. Raise max_tokens, or lower test_rows.")
    if options.max_cost is not None and options.max_cost < (least.cost or 0):
        raise InputError(f"{needs} ${least.cost:.2g}. Raise max_cost, or lower test_rows.")


def _calls_in_a_line(planned: Planned, expected: Forecast) -> float:
    """How many task calls, one after another, would last as long as the run."""
    model = target_of(planned.baseline)
    all_calls = expected.task_calls + expected.judge_calls
    all_calls += CALLS_A_REFLECTION_LASTS * expected.reflection_calls
    # A step waits for its slowest call, taken to be twice the mean.
    waits = 2 * (planned.plan.steps + 2) * (2 if expected.judge_calls else 1)
    waits += CALLS_A_REFLECTION_LASTS * planned.plan.rounds // planned.plan.depth
    one_by_one = model.is_local if isinstance(model, ModelSpec) else model.in_place
    at_once = 1 if one_by_one else model.max_concurrency or all_calls
    return all_calls if at_once == 1 else max(waits, all_calls / at_once)
