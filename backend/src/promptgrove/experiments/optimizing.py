"""Optimizing what an experiment file describes."""

from typing import Any

from promptgrove.datasets.guards import check_roles_stand
from promptgrove.db.database import require
from promptgrove.db.tables.jobs import Job
from promptgrove.experiments.files import judge_of, located
from promptgrove.experiments.loading import Loaded, save_prompt
from promptgrove.experiments.results import Optimized, Shorter
from promptgrove.experiments.service import JobFailed, RunJob, require_completed
from promptgrove.jobs.service import get_job
from promptgrove.optimizations import forecast, planning
from promptgrove.optimizations.schemas import NewOptimization, OptimizationForecast, OptimizeOptions
from promptgrove.optimizations.service import prepare_optimization
from promptgrove.optimizations.snapshots import searched_dataset
from promptgrove.optimizations.views import get_candidate, get_optimization
from promptgrove.prompts.keys import shown_keys
from promptgrove.prompts.service import get_version
from promptgrove.runs.reuse import Reuse, newest_output, replies_reused
from promptgrove.workspace.folder import Workspace


def optimize(
    workspace: Workspace, loaded: Loaded, run: RunJob, reuse: Reuse = Reuse.ALL
) -> Optimized:
    new = new_optimization(workspace, loaded)
    since = newest_output(workspace.db)
    stored = prepare_optimization(workspace, loaded.dataset.id, new, loaded.scorers, reuse=reuse)
    with workspace.db.read() as session:
        check_roles_stand(loaded.dataset.roles, searched_dataset(session, stored))
    if source := loaded.file.source:
        with workspace.db.write() as session:
            job = require(session, Job, stored.job_id, lock=True)
            job.params = job.params | {"source": source}
    if get_job(workspace, stored.job_id).status != "completed":
        require_completed(run(stored.job_id))
    view = get_optimization(workspace, stored.id)
    if view.test is None:  # another process has given it more budget meanwhile
        raise JobFailed(view.job)
    best, own = get_candidate(workspace, view.id, view.test.best_id), loaded.version

    def keys_of(candidate_id: int) -> dict[str, Any]:
        candidate = get_candidate(workspace, view.id, candidate_id)
        version = get_version(workspace, candidate.version_id) if candidate.version_id else own
        return candidate.texts if own.agent else shown_keys(version.prompt)

    offer, people = view.shorter, view.verdicts[-1].people
    return Optimized(
        candidate=keys_of(best.id),
        changes=view.changes,
        shorter=Shorter(**vars(offer), candidate=keys_of(offer.candidate_id)) if offer else None,
        baseline=own.agent.files if own.agent else shown_keys(own.prompt),
        is_agent=loaded.version.agent is not None,
        verdict=view.test.verdict,
        test=view.test,
        ending=view.ending,
        candidates=len(view.candidates),
        reused=replies_reused(
            workspace.db, [c.version_id for c in view.candidates if c.version_id], since
        ),
        spend=view.job.spend,
        dataset_id=view.dataset_id,
        revision=view.test.revision,
        optimization_id=view.id,
        candidate_id=best.id,
        version_id=best.version_id,
        notices=[*loaded.notices, *view.notices, *([people.sentence] if people else [])],
    )


def forecast_optimization(workspace: Workspace, loaded: Loaded) -> OptimizationForecast:
    new = new_optimization(workspace, loaded)
    planned = planning.plan_run(workspace, loaded.dataset.id, new, loaded.scorers)
    return forecast.forecast_optimization(workspace, planned)


def new_optimization(workspace: Workspace, loaded: Loaded) -> NewOptimization:
    file, section = loaded.file, loaded.file.experiment.optimize
    others = [save_prompt(workspace, file, loaded.dataset.id, start).id for start in section.starts]
    options = section.model_dump(exclude={"starts"})
    if section.reflection_model:
        options["reflection_model"] = located(file, section.reflection_model)
    elif file.experiment.agent and file.experiment.model:
        options["reflection_model"] = judge_of(file, None)
    versions = [loaded.version.id, *others]
    return NewOptimization(versions=versions, options=OptimizeOptions.model_validate(options))
