"""Raising a run's caps. Its verdict is kept, and the next one gets more test rows."""

from math import inf

from sqlmodel import Session

from promptgrove.core.errors import InputError
from promptgrove.db.database import require
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.optimizations.history import earlier_results, load_state
from promptgrove.optimizations.planning import plan_search, search_calls
from promptgrove.optimizations.report import search_report
from promptgrove.optimizations.row_sets import with_more_test_rows
from promptgrove.optimizations.schemas import (
    Caps,
    EarlierResult,
    FinalTest,
    OptimizeOptions,
    RowSets,
    Setup,
)
from promptgrove.optimizations.snapshots import corrected_search_rows, dataset_for_more_tests
from promptgrove.optimizations.views import get_optimization
from promptgrove.workspace.folder import Workspace


class TooFewCalls(InputError):
    """The added calls are too few to go on with."""


class RowsCorrected(InputError):
    """The search's scores and examples rest on cells that have changed, so it cannot go on."""


def direction(stored: Optimization, caps: Caps) -> int:
    """-1 if any cap is lower than the run's, else 1 if any is higher, else 0."""
    options = Setup.model_validate(stored.setup).options
    given = caps.model_dump(exclude_unset=True, exclude={"test_rows"})
    pairs = [(_or_endless(cap), _or_endless(getattr(options, name))) for name, cap in given.items()]
    if caps.test_rows:
        pairs.append((caps.test_rows, len(stored.rows["test"])))
    return -1 if any(new < old for new, old in pairs) else any(new > old for new, old in pairs)


def raised(options: OptimizeOptions, caps: Caps) -> OptimizeOptions:
    changes = caps.model_dump(exclude_unset=True) | {
        "max_calls": caps.max_calls or options.max_calls,
        "test_rows": caps.test_rows or options.test_rows,
    }
    return options.model_copy(update=changes)


def raise_caps(workspace: Workspace, session: Session, stored: Optimization, caps: Caps) -> None:
    """Starting the run's job again then searches further, and tests again."""
    setup, before = Setup.model_validate(stored.setup), RowSets.model_validate(stored.rows)
    view, state = get_optimization(workspace, stored.id), load_state(stored)
    options = raised(setup.options, caps)
    dataset = dataset_for_more_tests(session, stored)
    starts = [require(session, Version, version_id) for version_id in setup.versions]
    rows = with_more_test_rows(workspace.db, dataset, starts, options, before)
    rows = rows.model_copy(update={"test_revision": dataset.revision})
    if (caps.test_rows or 0) > len(before.test) == len(rows.test):
        raise InputError(
            f"The run has all {len(rows.test)} of the dataset's untouched test rows. Add rows to "
            "the dataset first."
        )

    earlier = earlier_results(stored)
    if stored.result:
        earlier.append(
            EarlierResult(
                test=FinalTest.model_validate(stored.result),
                max_calls=setup.options.max_calls,
                test_calls=before.test_calls,
                report=search_report(workspace, view),
            )
        )
    winners = {result.test.best_id: result.test_calls for result in earlier if result.test.best_id}
    calls = search_calls(options.max_calls - sum(winners.values()), rows, tests_so_far=0)
    if state and state.stop_reason:
        try:
            _check_raised(view.ending_cap, setup.options, options)
            _check_room(calls - state.calls, rows, options)
        except InputError:
            # The search stays ended. That is fine if the budget is for the final test.
            more_tests = 2 * (rows.test_calls - before.test_calls)
            is_for_the_test = not stored.result or (caps.test_rows and more_tests)
            if not is_for_the_test or view.job.spend.task_calls + more_tests > options.max_calls:
                raise
            calls = setup.search_calls
        else:
            if corrected_search_rows(session, stored):
                raise RowsCorrected("Rows that this run searched have changed. Start a new run.")
            stored.state = state.model_copy(update={"stop_reason": None}).model_dump_json()
    extended = setup.model_copy(update={"options": options, "search_calls": calls})
    stored.setup, stored.rows = extended.model_dump(mode="json"), rows.model_dump()
    stored.earlier, stored.result = [result.model_dump(mode="json") for result in earlier], None
    require(session, Job, stored.job_id).status = "stopped"


def _check_raised(cap: str | None, old: OptimizeOptions, new: OptimizeOptions) -> None:
    if cap and cap != "max_calls" and _or_endless(getattr(new, cap)) <= (getattr(old, cap) or 0):
        raise InputError(
            f"The search ended at its {cap} of {getattr(old, cap):,}, so it would end there "
            f"again. Raise {cap} too."
        )


def _check_room(calls: int, rows: RowSets, options: OptimizeOptions) -> None:
    try:
        plan_search(calls, rows, options)
    except InputError as error:
        raise TooFewCalls(str(error)) from None


def _or_endless(cap: float | None) -> float:
    return inf if cap is None else cap
