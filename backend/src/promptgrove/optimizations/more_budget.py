"""Add budget: the run goes on, or if its rows have been corrected, a new one does."""

from promptgrove.core.errors import ConflictError, InputError
from promptgrove.db.database import require
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.jobs.service import ACTIVE
from promptgrove.llm.ledger import spend_of_job
from promptgrove.optimizations.candidates import candidate_version
from promptgrove.optimizations.caps import RowsCorrected, direction, raise_caps, raised
from promptgrove.optimizations.history import load_state
from promptgrove.optimizations.schemas import Caps, NewOptimization, Setup
from promptgrove.optimizations.service import check_models, prepare_optimization
from promptgrove.optimizations.snapshots import corrected_search_rows
from promptgrove.workspace.folder import Workspace


def extend_optimization(workspace: Workspace, optimization_id: int, caps: Caps) -> Optimization:
    """The run whose job searches further: this one, or a new one if its rows were corrected."""
    try:
        return _with_raised_caps(workspace, optimization_id, caps)
    except RowsCorrected:
        return _successor(workspace, optimization_id, caps)


def _successor(workspace: Workspace, optimization_id: int, caps: Caps) -> Optimization:
    """It gets what the totals leave, and starts from the winner too, if that holds no such row."""
    with workspace.db.write() as session:
        stored = require(session, Optimization, optimization_id)
        setup, state = Setup.model_validate(stored.setup), load_state(stored)
        assert state
        best, starts = state.best, setup.versions[:1]
        held = {*best.example_rows, *best.quoted_rows}
        if best.id and held.isdisjoint(corrected_search_rows(session, stored)):
            starts.append(candidate_version(session, stored, best).id)
    spent = spend_of_job(workspace.db, stored.job_id)
    options = raised(setup.options, caps)
    used = {
        "max_calls": spent.task_calls,
        "max_tokens": spent.input_tokens + spent.output_tokens,
        "max_cost": spent.cost or 0,
    }
    left = {n: max(cap - used[n], 0) for n in used if (cap := getattr(options, n)) is not None}
    new = NewOptimization(versions=starts).model_copy(
        update={"options": options.model_copy(update=left)}
    )
    try:
        return prepare_optimization(workspace, stored.dataset_id, new, setup.scorers)
    except InputError as error:
        raise InputError(
            f"Rows that this run searched have changed, so the budget goes to a new run. {error}"
        ) from None


def _with_raised_caps(workspace: Workspace, optimization_id: int, caps: Caps) -> Optimization:
    with workspace.db.write() as session:
        stored = require(session, Optimization, optimization_id, lock=True)
        if require(session, Job, stored.job_id).status in ACTIVE:
            raise ConflictError("This run is still going. Stop it, or wait for it to end.")
        if direction(stored, caps) <= 0:
            raise InputError("Give a higher cap than the run has, and no lower one.")
        raise_caps(workspace, session, stored, caps)
        setup = Setup.model_validate(stored.setup)
        check_models(workspace, require(session, Version, setup.versions[0]), setup)
        return stored
