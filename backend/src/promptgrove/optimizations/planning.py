"""Which rows a run uses, how its budget is shared out, and what it is expected to take."""

from dataclasses import dataclass
from random import Random

from sqlmodel import Session, col, func, select

from promptgrove.core.chat import Message
from promptgrove.core.errors import InputError
from promptgrove.core.models import ModelSpec
from promptgrove.core.optimizer.budget import Plan, plan_budget
from promptgrove.core.stats.paired import smallest_detectable_gain
from promptgrove.datasets.rows import load_rows, positions_on_side
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output
from promptgrove.evaluators.schemas import Scorer
from promptgrove.llm.catalog import estimate_call, likely_tokens
from promptgrove.optimizations.problem import columns_read
from promptgrove.optimizations.schemas import (
    NewOptimization,
    OptimizationForecast,
    OptimizeOptions,
    RowSets,
    Setup,
)
from promptgrove.prompts.service import require_prompt, version_of
from promptgrove.runs.forecast import Calls, forecast_of, sample_calls
from promptgrove.runs.schemas import Forecast
from promptgrove.workspace import Workspace

MOST_SEARCH_ROWS = 5000  # a search gains nothing from rows that its budget cannot reach
MOST_ROWS_CHECKED_FOR_TWINS = 20_000
CALLS_PER_DEFAULT_TEST_ROW = 6
FEW_TEST_ROWS = 50
TYPICAL_GROWTH = 1500  # characters; half of what the default length cap allows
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
        raise InputError("The optimizer needs a score to raise. Add an evaluator with a weight.")
    versions, options = list(dict.fromkeys(new.versions)), new.options
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        starts = [require_prompt(session, version_of(session, dataset_id, v).id) for v in versions]
        rows = _choose_rows(session, dataset, starts, options)
    calls = search_calls(options.max_calls, len(rows.test), tests_so_far=0)
    plan = plan_search(calls, rows, options, len(versions))
    setup = Setup(versions=versions, options=options, scorers=scorers, search_calls=calls)
    return Planned(dataset, starts[0], setup, rows, plan)


def search_calls(max_calls: int, test_rows: int, tests_so_far: int) -> int:
    """What is left once the baseline, earlier winners and the next one have met the test rows."""
    return max_calls - test_rows * (max(tests_so_far, 1) + 1)


def plan_search(calls: int, rows: RowSets, options: OptimizeOptions, starts: int = 1) -> Plan:
    try:
        return plan_budget(calls, len(rows.search), options, starts)
    except InputError as error:
        raise InputError(f"{error} The final test uses {len(rows.test)} rows a prompt.") from None


def reflection_model(options: OptimizeOptions, task_model: ModelSpec) -> ModelSpec:
    return options.reflection_model or task_model.without_sampling()


def few_rows_caveat(rows: int) -> list[str]:
    if rows >= FEW_TEST_ROWS:
        return []
    gain = smallest_detectable_gain(rows)
    limit = (
        "no gain at all" if gain >= 1 else f"only a gain of about {100 * gain:.0f} points or more"
    )
    count = "1 test row" if rows == 1 else f"{rows} test rows"
    return [f"With {count}, a test can reliably show {limit}. Add rows to show less."]


def forecast(
    workspace: Workspace, planned: Planned, latency: float | None = None
) -> OptimizationForecast:
    """`latency` is that of a trial call; by default, the baseline's stored outputs give it."""
    rows, plan = planned.rows, planned.plan
    length = len(planned.baseline.system + planned.baseline.user)
    growth = min(TYPICAL_GROWTH, max(0, (planned.setup.options.max_length or 10**9) - length))
    calls = plan.calls + 2 * len(rows.test)
    expected = expected_spend(workspace, planned, calls, plan.reflections, growth)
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
    setup = planned.setup
    longer = planned.baseline.system + "x" * growth
    baseline = Version.model_validate(planned.baseline, update={"system": longer})
    task, judges = sample_calls(workspace.db, planned.dataset, baseline, setup.scorers)
    reflector = reflection_model(setup.options, ModelSpec.model_validate(baseline.model))
    prompt_tokens = likely_tokens(baseline.system + baseline.user)
    row_tokens = max(task[0].input_tokens - prompt_tokens, 0) + 3 * task[0].output_tokens
    request = "word" * (300 + prompt_tokens + ROWS_IN_A_REFLECTION * row_tokens)
    one = estimate_call(reflector, [Message(role="user", content=request)], 2 * prompt_tokens + 200)
    judged = [Calls(calls, sample) for sample in judges.values()]
    return forecast_of(Calls(calls, task), judged, Calls(reflections, [one]))


def check_caps_suffice(workspace: Workspace, planned: Planned) -> None:
    options = planned.setup.options
    if options.max_tokens is None and options.max_cost is None:
        return
    least_calls = 2 * len(planned.rows.test) + 3 * ROWS_IN_A_REFLECTION
    least = expected_spend(workspace, planned, least_calls, 1)
    needs = "The final test and one proposal need about"
    if options.max_tokens is not None and options.max_tokens < least.tokens:
        raise InputError(f"{needs} {least.tokens:,} tokens. Raise max_tokens, or lower test_rows.")
    if options.max_cost is not None and options.max_cost < (least.cost or 0):
        raise InputError(f"{needs} ${least.cost:.2g}. Raise max_cost, or lower test_rows.")


def _calls_in_a_line(planned: Planned, expected: Forecast) -> float:
    """How many task calls, one after another, would last as long as the run."""
    model = ModelSpec.model_validate(planned.baseline.model)
    all_calls = expected.task_calls + expected.judge_calls
    all_calls += CALLS_A_REFLECTION_LASTS * expected.reflection_calls
    # A step waits for its slowest call, taken to be twice the mean.
    waits = 2 * (planned.plan.steps + 2) * (2 if expected.judge_calls else 1)
    waits += CALLS_A_REFLECTION_LASTS * planned.plan.rounds // planned.plan.depth
    at_once = 1 if model.is_local else model.max_concurrency or all_calls
    return all_calls if at_once == 1 else max(waits, all_calls / at_once)


def _choose_rows(
    session: Session, dataset: Dataset, starts: list[Version], options: OptimizeOptions
) -> RowSets:
    used = columns_read(dataset, starts)
    if not used:
        raise InputError("The prompt uses no column, so it is the same on every row. Add one.")
    all_test = positions_on_side(session, dataset, test=True)
    if not all_test:
        raise InputError(
            "The dataset has no test rows, so no gain could be proved. "
            'Mark some rows "test" in its split column, or import it without that column.'
        )
    # The dataset's seed, not the run's: another run then meets the same test rows.
    Random(dataset.split_seed).shuffle(all_test)
    wanted = options.test_rows or max(1, options.max_calls // CALLS_PER_DEFAULT_TEST_ROW)
    search = positions_on_side(session, dataset, test=False)
    search = sorted(Random(options.seed).sample(search, min(len(search), MOST_SEARCH_ROWS)))

    def as_seen(positions: list[int]) -> list[tuple[str, ...]]:
        rows = load_rows(session, dataset, positions)
        return [tuple(" ".join(r.cells[c].casefold().split()) for c in used) for r in rows]

    # Rows that send the same request get the same reply, so they are one piece of evidence.
    checked = all_test[: max(wanted, MOST_ROWS_CHECKED_FOR_TWINS)]
    held_out = dict(zip(as_seen(checked), checked, strict=True))
    test = list(held_out.values())[:wanted]
    # A file's own split may put one input on both sides, and the search must not see it.
    unseen = [p for p, seen in zip(search, as_seen(search), strict=True) if seen not in held_out]
    return RowSets(search=unseen, test=test)
