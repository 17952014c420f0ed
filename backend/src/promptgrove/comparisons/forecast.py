"""What a comparison is expected to cost, and whether its rows can settle anything."""

import numpy as np

from promptgrove.comparisons import margins
from promptgrove.comparisons.planning import Plan, ordered_positions
from promptgrove.comparisons.schemas import (
    CompareOptions,
    ComparisonForecast,
    MarginOutlook,
    Pairwise,
    SequentialOutlook,
    Setup,
)
from promptgrove.core.text.formats import count
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset
from promptgrove.evaluators.cases import Case
from promptgrove.llm.estimates import Estimate, estimate_call, mean
from promptgrove.runs.arrays import version_arrays
from promptgrove.runs.forecast import Sample, answer_tokens, forecast_of
from promptgrove.stats.paired import smallest_detectable_gain
from promptgrove.verdicts.looks import look_at

FEW_ROWS = 100
POWER_TOLERANCE = 0.03  # the default cap itself costs two points of power


def forecast(database: Database, plan: Plan, *, fresh: bool = False) -> ComparisonForecast:
    setup, positions = plan.setup, ordered_positions(database, plan)
    cells = np.array(positions) - 1, slice(setup.repeats)
    sample = Sample(database, plan.dataset)
    task = Estimate()
    judges = pairwise_call(plan.dataset, setup.pairwise, sample) * (
        2 * len(positions) * setup.repeats
    )
    for version in plan.versions:
        arrays = version_arrays(database, plan.dataset, version, setup.scorers)
        writing, grading = sample.left_to_do(arrays, cells, afresh=fresh)
        task, judges = task + writing * setup.generate, judges + grading
    outlook = _outlook(setup.options, len(positions))
    margin = _margin_outlook(database, plan, positions)
    return ComparisonForecast(
        **vars(forecast_of(task, judges)),
        rows=len(positions),
        sequential=outlook,
        margin=margin,
        warnings=size_warnings(setup, len(positions), margin or outlook),
    )


def warnings_beforehand(database: Database, plan: Plan) -> list[str]:
    positions = ordered_positions(database, plan)
    outlook = _margin_outlook(database, plan, positions) or _outlook(
        plan.setup.options, len(positions)
    )
    return size_warnings(plan.setup, len(positions), outlook)


def size_warnings(
    setup: Setup, rows: int, outlook: SequentialOutlook | MarginOutlook | None
) -> list[str]:
    options = setup.options
    if outlook is None:
        return few_rows_warning(rows)
    if isinstance(outlook, MarginOutlook):
        return [] if outlook.enough else [outlook.sentence]
    capped = options.max_trials is not None and options.max_trials < rows
    limit = f"max_trials of {options.max_trials}" if capped else f"only {count(rows, 'row')}"
    remedy = "Raise max_trials." if capped else "Add rows."
    if outlook.power == 0:
        return [
            f"With {limit}, no verdict is possible: even a side that wins every trial needs "
            f"{outlook.fewest_trials}. {remedy}"
        ]
    if outlook.power < 1 - options.beta - POWER_TOLERANCE:
        return [
            f"With {limit}, a side that wins {options.p1:.0%} of trials gets its verdict "
            f"{outlook.power:.0%} of the time, not {1 - options.beta:.0%}, and ties use up rows "
            f"too. {remedy}"
        ]
    return []


def few_rows_warning(rows: int) -> list[str]:
    if rows >= FEW_ROWS:
        return []
    if (gain := smallest_detectable_gain(rows)) > 0.99:
        return [f"With {count(rows, 'row')}, hardly any difference can be shown. Add rows."]
    return [
        f"With {count(rows, 'row')}, only a large difference is likely to show: about "
        f"{100 * gain:.0f} points for pass or fail scores."
    ]


def _outlook(options: CompareOptions, rows: int) -> SequentialOutlook | None:
    if not options.sequential:
        return None
    test, most = options.sprt(), min(rows, options.max_trials or rows)
    different, equal = test.outlook(options.p1, most), test.outlook(0.5, most)
    return SequentialOutlook(
        fewest_trials=test.fewest_trials,
        trials_if_different=different.trials,
        trials_if_equal=equal.trials,
        power=different.better,
    )


def _margin_outlook(database: Database, plan: Plan, positions: list[int]) -> MarginOutlook | None:
    setup, dataset, alpha = plan.setup, plan.dataset, plan.setup.options.alpha
    if setup.options.margin is None:
        return None
    sides, by_hand = (plan.baseline, plan.challenger), not setup.test_rows_only
    alpha = look_at(database, dataset, *sides, positions, by_hand=by_hand).alpha(alpha)
    spread = margins.BY_A_JUDGE
    if not setup.pairwise:
        spread = margins.stored_spread(database, dataset, plan.versions, setup.scorers)
    return margins.margin_outlook(setup.options.margin, alpha, len(positions), spread)


def pairwise_call(dataset: Dataset, pairwise: Pairwise | None, sample: Sample) -> Estimate:
    if pairwise is None:
        return Estimate()
    judge, calls = pairwise.judge_of(dataset.columns), []
    for row in sample.rows:
        case = Case(dataset, row)
        request = case.completed(
            judge.messages(case.cells, input=case.input, first="", second="", expected=row.expected)
        )
        calls.append(estimate_call(pairwise.model, request, unwritten=2 * answer_tokens(row)))
    return mean(calls)
