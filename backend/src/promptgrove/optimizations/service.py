"""Starting runs, and giving finished ones more budget."""

from sqlmodel import Session, col, select

from promptgrove.core.errors import ConflictError, InputError
from promptgrove.core.text.digests import fingerprint
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.evaluators.grading import check_scorers
from promptgrove.evaluators.schemas import Scorer, judge_model
from promptgrove.jobs.service import ACTIVE, add_job, revision_in_identity
from promptgrove.labels.service import labels_fingerprint
from promptgrove.llm.ledger import spend_of_job
from promptgrove.optimizations.candidates import candidate_version
from promptgrove.optimizations.extending import (
    RowsCorrected,
    TooFewCalls,
    direction,
    raise_caps,
    raised,
)
from promptgrove.optimizations.job import KIND, load_state
from promptgrove.optimizations.planning import (
    Planned,
    check_caps_suffice,
    plan_run,
    reflector_for,
)
from promptgrove.optimizations.schemas import Caps, NewOptimization, Setup
from promptgrove.optimizations.snapshots import corrected_search_rows
from promptgrove.prompts.service import version_name
from promptgrove.runs.reuse import Reuse
from promptgrove.runs.subjects import check_target, target_of
from promptgrove.workspace.folder import Workspace

# An experiment file with other test_rows describes another run.
CAP_NAMES = set(Caps.model_fields) - {"test_rows"}


def prepare_optimization(
    workspace: Workspace,
    dataset_id: int,
    new: NewOptimization,
    scorers: list[Scorer] | None = None,
    *,
    reuse: Reuse | None = None,
) -> Optimization:
    """A run whose job is ready to start. By default the dataset's evaluators score.

    With `reuse`, an earlier run of the same set-up and labels is returned, with its caps raised
    to these, unless it is to ask afresh and has no such run to resume.
    """
    scorers = scorers_of(workspace, dataset_id) if scorers is None else scorers
    planned = plan_run(workspace, dataset_id, new, scorers)
    setup = planned.setup
    check_scorers(workspace, planned.dataset, scorers)
    check_models(workspace, planned.baseline, setup)
    check_caps_suffice(workspace, planned)
    with workspace.db.read() as session:
        labels = labels_fingerprint(session, dataset_id, planned.rows.search)
    identity = fingerprint(
        dataset_id,
        setup.versions,
        labels,
        [(scorer.version_id, scorer.weight) for scorer in scorers],
        setup.options.model_dump(mode="json", exclude=CAP_NAMES, exclude_defaults=True),
        *revision_in_identity(workspace.db, planned.dataset),
    )
    caps = Caps.model_validate(setup.options.model_dump(include=CAP_NAMES))
    with workspace.db.write() as session:
        require(session, Dataset, dataset_id, lock=True)
        if reuse is Reuse.NONE:
            same = select(Job).where(Job.fingerprint == identity).order_by(col(Job.id).desc())
            resumes = (latest := session.exec(same).first()) and reuse.resumes(latest)
        else:
            resumes = reuse is not None
        if resumes and (earlier := _continued(workspace, session, identity, caps)):
            return earlier
        title = f"Optimize {version_name(planned.baseline)} on {planned.dataset.name}"
        job = add_job(
            session, planned.dataset, KIND, title, identity, {"fresh": reuse is Reuse.NONE}
        )
        return add_optimization(session, job.id, planned)


def add_optimization(session: Session, job_id: int, planned: Planned) -> Optimization:
    stored = Optimization(
        dataset_id=planned.dataset.id,
        job_id=job_id,
        setup=planned.setup.model_dump(mode="json"),
        rows=planned.rows.model_dump(),
    )
    session.add(stored)
    return stored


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


def _continued(
    workspace: Workspace, session: Session, identity: str, caps: Caps
) -> Optimization | None:
    query = select(Optimization, Job).join(Job).where(Job.fingerprint == identity)
    earlier = session.exec(query.order_by(col(Optimization.id).desc())).all()
    for stored, _ in earlier:
        if direction(stored, caps) == 0:
            return stored
    for stored, job in earlier:
        if direction(stored, caps) > 0 and job.status not in ACTIVE:
            try:
                raise_caps(workspace, session, stored, caps)
            except (TooFewCalls, RowsCorrected):  # it cannot go on, but a run of its own can
                continue
            return stored
    return None


def check_models(workspace: Workspace, baseline: Version, setup: Setup) -> None:
    judges = [model for scorer in setup.scorers if (model := judge_model(scorer.definition))]
    for target in (target_of(baseline), reflector_for(setup.options, baseline), *judges):
        check_target(workspace, target, setup.options.max_cost)
