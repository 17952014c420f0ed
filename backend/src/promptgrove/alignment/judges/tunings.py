"""Starting a tuning, showing it, and taking up its criteria."""

from sqlmodel import Session, col, select

from promptgrove.alignment.judges.agreement import scorer_in
from promptgrove.alignment.judges.checking import CheckParams
from promptgrove.alignment.judges.planning import plan_tuning
from promptgrove.alignment.judges.schemas import (
    LabelSets,
    NewTuning,
    TuningResult,
    TuningSetup,
    TuningView,
)
from promptgrove.core.errors import ConflictError, InputError
from promptgrove.core.text.digests import fingerprint
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.judges import Tuning
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.evaluators.attachments import attach
from promptgrove.evaluators.schemas import NewEvaluator, Use
from promptgrove.evaluators.service import create_evaluator, edit_evaluator, get_evaluator
from promptgrove.jobs.service import add_job, job_view, revision_in_identity, run_and_job
from promptgrove.labels.service import labels_fingerprint
from promptgrove.optimizations.schemas import FinalTest
from promptgrove.optimizer.state import SearchState
from promptgrove.workspace.folder import Workspace

KIND = "judge_tuning"


def prepare_tuning(
    workspace: Workspace, dataset_id: int, new: NewTuning, *, reuse: bool = False
) -> Tuning:
    """A tuning whose job is ready to start.

    An unfinished one with the same set-up and labels is returned, and with `reuse` a finished one.
    """
    planned = plan_tuning(workspace, dataset_id, new)
    setup, labels = planned.setup.model_dump(mode="json"), planned.labels.model_dump(mode="json")
    with workspace.db.write() as session:
        require(session, Dataset, dataset_id, lock=True)
        notes = labels_fingerprint(session, dataset_id, [e.position for e in planned.labels.tuning])
        identity = fingerprint(
            dataset_id,
            KIND,
            new.evaluator_id,
            setup,
            labels,
            notes,
            *revision_in_identity(workspace.db, planned.dataset),
        )
        same = select(Tuning).join(Job).where(Job.fingerprint == identity)
        if earlier := session.exec(
            same if reuse else same.where(Job.status != "completed")
        ).first():
            return earlier
        action = "Draft a judge" if planned.setup.drafting else f'Improve "{planned.setup.name}"'
        title = f"{action}{' and optimize' if new.optimize else ''} on {planned.dataset.name}"
        job = add_job(session, planned.dataset, KIND, title, identity)
        stored = Tuning(
            dataset_id=dataset_id,
            job_id=job.id,
            evaluator_id=new.evaluator_id,
            setup=setup,
            labels=labels,
        )
        session.add(stored)
        return stored


def adopt(workspace: Workspace, tuning_id: int) -> CheckParams:
    """Save the tuned criteria as a judge, or as its next version.

    Returns the check that earns its badge, whose calls the tuning has already paid for.
    """
    with workspace.db.read() as session:
        stored = require(session, Tuning, tuning_id)
    if stored.result is None:
        raise ConflictError("This tuning has no result yet. Wait for it to finish.")
    setup, result = TuningSetup.model_validate(stored.setup), TuningResult(**stored.result)
    if not result.changed:
        raise InputError("The search found no better criteria, so there is nothing to adopt.")
    tuned = setup.judge.model_copy(update={"judge": result.criteria})
    if setup.drafting:
        new = NewEvaluator(name=setup.name, definition=tuned)
        evaluator = create_evaluator(workspace, new, reuse=True)
        attach(workspace, stored.dataset_id, {evaluator.id: Use()})
    else:
        evaluator = get_evaluator(workspace, stored.evaluator_id or 0)
        if evaluator.definition not in (setup.judge, tuned):
            raise ConflictError(
                f'"{evaluator.name}" has been edited since this tuning began. Improve it again, '
                "or paste the new criteria in yourself."
            )
        scorer_in(workspace, stored.dataset_id, evaluator.id)
        edit_evaluator(workspace, evaluator.id, NewEvaluator(name=evaluator.name, definition=tuned))
    with workspace.db.write() as session:
        stored = require(session, Tuning, tuning_id)
        stored.evaluator_id, stored.adopted = evaluator.id, True
    held_out = LabelSets.model_validate(stored.labels).held_out
    return CheckParams(
        scorers=[scorer_in(workspace, stored.dataset_id, evaluator.id)],
        texts=[example.text for example in held_out],
    )


def get_tuning(workspace: Workspace, tuning_id: int) -> TuningView:
    with workspace.db.read() as session:
        return _view(session, *run_and_job(session, Tuning, tuning_id))


def list_tunings(workspace: Workspace, dataset_id: int, limit: int = 20) -> list[TuningView]:
    """Newest first."""
    query = select(Tuning, Job).join(Job).where(Tuning.dataset_id == dataset_id)
    with workspace.db.read() as session:
        require(session, Dataset, dataset_id)
        found = session.exec(query.order_by(col(Tuning.id).desc()).limit(limit)).all()
        return [_view(session, stored, job) for stored, job in found]


def _view(session: Session, stored: Tuning, job: Job) -> TuningView:
    setup = TuningSetup.model_validate(stored.setup)
    run = select(Optimization.id, Optimization.result).where(Optimization.job_id == job.id)
    run_id, test = session.exec(run).first() or (None, None)
    return TuningView(
        id=stored.id,
        dataset_id=stored.dataset_id,
        evaluator_id=stored.evaluator_id,
        optimization_id=run_id,
        name=setup.name,
        drafting=setup.drafting,
        optimizes=setup.optimize is not None,
        starting_criteria=None if setup.drafting else setup.judge.judge,
        tuning_labels=len(stored.labels["tuning"]),
        held_out_labels=len(stored.labels["held_out"]),
        history=SearchState.model_validate_json(stored.state or "{}").history,
        result=TuningResult.model_validate(stored.result) if stored.result else None,
        test=FinalTest.model_validate(test) if test and job.status == "completed" else None,
        adopted=stored.adopted,
        job=job_view(job),
        created_at=stored.created_at,
    )
