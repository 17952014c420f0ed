"""What a planned run is expected to take, and whether its caps allow that."""

from math import ceil

from sqlmodel import col, func, select

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.db.tables.results import Output
from promptgrove.llm.estimates import Estimate, estimate_tokens
from promptgrove.llm.tokens import likely_tokens
from promptgrove.optimizations.added_cases import waves_of
from promptgrove.optimizations.planning import Planned, few_rows_caveat, reflector_for
from promptgrove.optimizations.schemas import OptimizationForecast
from promptgrove.optimizer.budget import Plan
from promptgrove.optimizer.cases.case_writing import CASES_PER_CALL
from promptgrove.optimizer.pool import length_of
from promptgrove.prompts.service import texts_of
from promptgrove.runs.forecast import Sample, forecast_of
from promptgrove.runs.schemas import Forecast
from promptgrove.runs.subjects import target_of
from promptgrove.workspace.folder import Workspace

TYPICAL_GROWTH = 2000  # characters of instructions
TYPICAL_EXAMPLES = 0.5  # of the room for them
ROWS_IN_A_REFLECTION = 8
CALLS_A_REFLECTION_LASTS = 15


def forecast_optimization(
    workspace: Workspace, planned: Planned, latency: float | None = None
) -> OptimizationForecast:
    """`latency` is that of a trial call; by default, the baseline's stored outputs give it."""
    check_caps_suffice(workspace, planned)
    rows, plan = planned.rows, planned.plan
    length = length_of(texts_of(planned.baseline))
    options = planned.setup.options
    examples = TYPICAL_EXAMPLES * plan.example_room * options.worked_examples
    growth = min(TYPICAL_GROWTH + int(examples), max(0, (options.max_length or 10**9) - length))
    calls = plan.calls + 2 * len(rows.test) * planned.baseline.repeats
    writing = max(
        ceil(options.add_cases / CASES_PER_CALL), min(options.add_cases, 4 * waves_of(options))
    )
    expected = _expected_spend(workspace, planned, calls, plan.reflections + writing, growth)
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


def _expected_spend(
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
    least = _expected_spend(workspace, planned, least_calls, 1)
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
