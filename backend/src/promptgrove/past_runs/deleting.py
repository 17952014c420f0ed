"""Deleting a run. Versions in the history, labels, recorded replies, seen rows and looks stay."""

from sqlalchemy import delete, exists, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from promptgrove.core.errors import ConflictError, NotFoundError
from promptgrove.db.database import require
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.datasets import Dataset, ShelvedLabel
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.judges import Tuning
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output
from promptgrove.jobs.service import ACTIVE, mark_interrupted_jobs
from promptgrove.past_runs.kinds import KINDS
from promptgrove.past_runs.schemas import KindName
from promptgrove.workspace.folder import Workspace


def delete_run(workspace: Workspace, kind: KindName, run_id: int) -> None:
    """A judge's draft and the optimization that followed it are one job, and go together."""
    mark_interrupted_jobs(workspace)
    with workspace.db.write() as session:
        wanted = KINDS[kind].ids().where(KINDS[kind].table.id == run_id)
        if (found := session.connection().execute(wanted).first()) is None:
            raise NotFoundError(f"There is no {kind} {run_id}.")
        job = require(session, Job, found.job_id, lock=True)
        dataset_id = require(session, Dataset, job.dataset_id, lock=True).id
        if job.status in ACTIVE:
            raise ConflictError(f'Stop the job "{job.title}" before deleting it.')
        were_needed = _versions_needed(session, dataset_id)
        session.delete(job)
        session.flush()
        _delete_stray_candidates(session, dataset_id, were_needed)


def _delete_stray_candidates(session: Session, dataset_id: int, were_needed: set[int]) -> None:
    """Those of deleted runs. One that something still needs goes with a later deletion."""
    hidden = select(Version.id, Version.parent_id).where(
        Version.dataset_id == dataset_id,
        col(Version.number).is_(None),
        col(Version.optimization_id).is_not(None) | col(Version.id).in_(were_needed),
        ~exists().where(col(Optimization.id) == Version.optimization_id),
    )
    stray = session.exec(hidden.order_by(col(Version.id).desc())).all()
    needed = _versions_needed(session, dataset_id) if stray else set()
    execute = session.connection().execute
    for version_id, parent_id in stray:
        if version_id not in needed and not _alone_has_a_labelled_text(session, version_id):
            children = update(Version).filter_by(dataset_id=dataset_id, parent_id=version_id)
            execute(children.values(parent_id=parent_id))
            execute(delete(Version).filter_by(id=version_id))


def _versions_needed(session: Session, dataset_id: int) -> set[int]:
    needed: set[int] = set()
    for kind in KINDS.values():
        runs = select(kind.table).where(kind.table.dataset_id == dataset_id)
        needed.update(own for run in session.exec(runs) for own in kind.versions_needed(run))
    # A tuning names outputs by id, and reads them again when it is resumed.
    unfinished = (
        select(Tuning).join(Job).where(Job.dataset_id == dataset_id, Job.status != "completed")
    )
    for tuning in session.exec(unfinished):
        ids = [own["output_id"] for side in ("tuning", "held_out") for own in tuning.labels[side]]
        needed.update(session.exec(select(Output.version_id).where(col(Output.id).in_(ids))))
    return needed


def _alone_has_a_labelled_text(session: Session, version_id: int) -> bool:
    """A label checks and teaches judges only while some version has its output."""
    dataset_id, other = require(session, Version, version_id).dataset_id, aliased(Output)
    others = select(Version.id).where(Version.dataset_id == dataset_id, Version.id != version_id)
    has_label = exists().where(
        col(Annotation.dataset_id) == dataset_id,
        col(Annotation.position) == Output.position,
        col(Annotation.digest) == Output.digest,
    )
    is_labelled = has_label | exists().where(  # or has one that waits for its row to come back
        col(ShelvedLabel.dataset_id) == dataset_id, col(ShelvedLabel.position) == Output.position
    )
    is_elsewhere = exists().where(
        col(other.version_id).in_(others),
        col(other.position) == Output.position,
        col(other.digest) == Output.digest,
    )
    alone = select(Output.id).where(Output.version_id == version_id, is_labelled, ~is_elsewhere)
    return session.exec(alone.limit(1)).first() is not None
