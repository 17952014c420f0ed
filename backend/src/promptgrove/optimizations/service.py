"""Starting a run, or finding the earlier one that has the same set-up."""

from sqlmodel import Session, col, select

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
from promptgrove.optimizations.caps import RowsCorrected, TooFewCalls, direction, raise_caps
from promptgrove.optimizations.forecast import check_caps_suffice
from promptgrove.optimizations.job import KIND
from promptgrove.optimizations.planning import Planned, plan_run, reflector_for
from promptgrove.optimizations.schemas import Caps, NewOptimization, Setup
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


def _continued(
    workspace: Workspace, session: Session, identity: str, caps: Caps
) -> Optimization | None:
    query = select(Optimization, Job).join(Job).where(Job.fingerprint == identity)
    earlier = session.exec(query.order_by(col(Optimization.id).desc())).all()
    for stored, job in earlier:
        if direction(stored, caps) == 0:
            result = stored.result or {}
            is_in_doubt = result.get("unanswered") and result["verdict"] == "better"
            if is_in_doubt and job.status == "completed":
                job.status = "stopped"  # its final test then asks for those outputs again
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
