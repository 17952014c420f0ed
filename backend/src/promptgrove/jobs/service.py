"""Job records: what is to be done, and how far it has got."""

from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import case
from sqlmodel import Session, col, select

from promptgrove.core.text.digests import fingerprint
from promptgrove.db.database import Database, require
from promptgrove.db.tables.base import Record, now
from promptgrove.db.tables.datasets import Dataset, Revision
from promptgrove.db.tables.jobs import Job
from promptgrove.jobs.liveness import is_abandoned
from promptgrove.jobs.schemas import JobView
from promptgrove.workspace.folder import Workspace

ACTIVE = ("queued", "running")
IS_ACTIVE = col(Job.status).in_(ACTIVE)
INTERRUPTED = "The process that ran this job ended."
Run = TypeVar("Run", bound=Record)


def find_or_add_job(
    session: Session, dataset: Dataset, kind: str, title: str, params: BaseModel
) -> Job:
    """An unfinished job for the same work, or else a new one that is yet to be started."""
    require(session, Dataset, dataset.id, lock=True)
    stored = params.model_dump(mode="json")
    identity = fingerprint(dataset.id, kind, stored)
    same = select(Job).where(Job.fingerprint == identity, Job.status != "completed")
    earlier = next((job for job in session.exec(same) if take_up(job, dataset)), None)
    return earlier or add_job(session, dataset, kind, title, identity, stored)


def take_up(job: Job, dataset: Dataset) -> bool:
    """Move a job that only fills gaps to these rows, unless it is at work on others."""
    if job.status not in ACTIVE:
        job.revision = dataset.revision
    return job.revision == dataset.revision


def revision_in_identity(database: Database, dataset: Dataset) -> list[int]:
    """Work on other rows is other work. Jobs from before any edit are stored without it.

    Roles that went and came back, as when two experiment files take turns, leave it the same.
    """
    first = dataset.revision
    query = select(Revision).filter_by(dataset_id=dataset.id).where(col(Revision.number) <= first)
    with database.read() as session:
        for each in session.exec(query.order_by(col(Revision.number).desc())):
            layouts = [(s.columns, s.split_seed, s.roles["split"]) for s in (each, dataset)]
            if layouts[0] != layouts[1]:
                break
            if each.roles == dataset.roles:
                first = each.number
            if each.added or each.changed or each.deleted or each.restored:
                break
    return [first] if first > 1 else []


def add_job(
    session: Session,
    dataset: Dataset,
    kind: str,
    title: str,
    identity: str,
    params: dict[str, Any] | None = None,
) -> Job:
    job = Job(
        dataset_id=dataset.id,
        revision=dataset.revision,
        kind=kind,
        title=title,
        fingerprint=identity,
        params=params or {},
    )
    session.add(job)
    session.flush()
    return job


def active_jobs(session: Session, dataset_id: int) -> list[Job]:
    return list(session.exec(select(Job).where(Job.dataset_id == dataset_id, IS_ACTIVE)))


def get_job(workspace: Workspace, job_id: int) -> JobView:
    with workspace.db.read() as session:
        return job_view(require(session, Job, job_id))


def list_jobs(workspace: Workspace, limit: int = 50) -> list[JobView]:
    """Active jobs first, then the newest."""
    query = select(Job).order_by(case((IS_ACTIVE, 0), else_=1), col(Job.id).desc()).limit(limit)
    with workspace.db.read() as session:
        return [job_view(job) for job in session.exec(query)]


def stop_job(workspace: Workspace, job_id: int, *, force: bool = False) -> JobView:
    """Ask a job to stop, whichever process runs it. Unless forced, it waits for calls in flight."""
    with workspace.db.write() as session:
        job = require(session, Job, job_id, lock=True)
        if job.status == "queued":
            job.status = "stopped"
        job.stop_requested = job.status == "running"
        job.stop_forced |= job.stop_requested and force
        return job_view(job)


def is_wanted(database: Database, job_id: int, attempt: int) -> bool:
    """Whether this attempt should go on."""
    current = select(Job.id).filter_by(id=job_id, attempt=attempt, stop_requested=False)
    with database.read() as session:
        return session.exec(current.where(Job.status == "running")).first() is not None


def is_forced_to_stop(database: Database, job_id: int) -> bool:
    with database.read() as session:
        return bool(session.exec(select(Job.stop_forced).filter_by(id=job_id)).first())


def abandoned_jobs(workspace: Workspace) -> list[Job]:
    with workspace.db.read() as session:
        active = session.exec(select(Job).where(IS_ACTIVE)).all()
    return [job for job in active if is_abandoned(workspace.home, job)]


def mark_interrupted_jobs(workspace: Workspace) -> None:
    """Show as stopped the jobs that were killed with their command, and that nobody takes up."""
    jobs = [job for job in abandoned_jobs(workspace) if job.stop_requested or not job.in_background]
    for job in jobs:
        with workspace.db.write() as session:
            fresh = session.get(Job, job.id, with_for_update=True)
            if fresh and fresh.attempt == job.attempt and fresh.status in ACTIVE:
                fresh.status, fresh.error, fresh.finished_at = "stopped", INTERRUPTED, now()


def job_view(job: Job) -> JobView:
    view = JobView.model_validate(job)
    if job.status == "running" and job.stop_requested:
        view.status = "stopping"
    return view


def run_and_job(session: Session, table: type[Run], run_id: int) -> tuple[Run, Job]:
    """The job is read first: if it is seen completed, the run that is read after it is final."""
    own = select(Job).join(table).where(table.id == run_id)
    job, run = session.exec(own).first(), require(session, table, run_id)
    return run, job or session.exec(own).one()
