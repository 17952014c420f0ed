"""Starting runs."""

from sqlmodel import Session, col, select

from promptgrove.core.errors import InputError, NotFoundError
from promptgrove.core.text.digests import fingerprint
from promptgrove.datasets.row_arrays import live_flags
from promptgrove.datasets.states import dataset_at
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.evaluators.grading import check_scorers
from promptgrove.evaluators.schemas import Scorer
from promptgrove.jobs.service import ACTIVE, add_job, find_or_add_job, take_up
from promptgrove.prompts.service import version_name
from promptgrove.runs.job import KIND, RunParams
from promptgrove.runs.reuse import Reuse
from promptgrove.runs.schemas import (
    RunRequest,
)
from promptgrove.runs.subjects import (
    check_target,
    subject_of,
)
from promptgrove.workspace.folder import Workspace


def prepare_run(
    workspace: Workspace,
    version_id: int,
    request: RunRequest,
    scorers: list[Scorer] | None = None,
    reuse: Reuse = Reuse.ALL,
    revision: int | None = None,
) -> int:
    """The id of a job for this run, ready to start. By default the dataset's evaluators score."""
    with workspace.db.read() as session:
        version = require(session, Version, version_id)
        dataset = dataset_at(session, version.dataset_id, revision)
    positions = sorted(set(request.positions)) if request.positions else None
    if positions and positions[-1] > dataset.row_count:
        raise NotFoundError(f"The dataset has no row {positions[-1]}.")
    is_live = live_flags(workspace.db, dataset)
    if positions and not any(is_live[position - 1] for position in positions):
        raise InputError(f"Row {positions[0]} has been deleted. Restore it first.")
    scorers = scorers_of(workspace, dataset.id) if scorers is None else scorers
    check_scorers(workspace, dataset, scorers)
    if request.regenerate and request.score_only:
        raise InputError("Give regenerate or score_only, not both.")
    if version.output_column is None and not request.score_only:
        check_target(workspace, subject_of(dataset, version).target)
    elif request.regenerate:
        raise InputError("These outputs came with the file, so they cannot be generated again.")

    params = RunParams(
        version_id=version_id,
        scorers=scorers,
        positions=positions,
        score_only=request.score_only,
    )
    scope = f"row {positions[0]} of " if positions and len(positions) == 1 else ""
    action = "Score" if request.score_only else "Run"
    title = f"{action} {version_name(version)} on {scope}{dataset.name}"
    with workspace.db.write() as session:
        if reuse is Reuse.ALL and not request.regenerate:
            return find_or_add_job(session, dataset, KIND, title, params).id
        return _job_asking_afresh(session, dataset, title, params, reuse).id


def _job_asking_afresh(
    session: Session, dataset: Dataset, title: str, params: RunParams, reuse: Reuse
) -> Job:
    """With every reply open to reuse, it is the outputs alone that are asked for again."""
    require(session, Dataset, dataset.id, lock=True)
    work, fresh = params.model_dump(mode="json"), reuse is not Reuse.ALL
    plain = fingerprint(dataset.id, KIND, work)
    identity = fingerprint(plain, fresh)
    same = select(Job).where(col(Job.fingerprint).in_([identity, plain] if fresh else [identity]))
    latest = session.exec(same.order_by(col(Job.id).desc()).limit(1)).first()
    is_unfinished = latest and (reuse.resumes(latest) if fresh else latest.status in ACTIVE)
    if latest and is_unfinished and take_up(latest, dataset):
        return latest
    job = add_job(session, dataset, KIND, title, identity)
    # No other version's generation has this number, so no recorded reply can stand in.
    job.params = work | {"generation": job.id, "fresh": fresh}
    return job
