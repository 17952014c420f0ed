"""Puts the features' jobs and the runner together."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from promptgrove.jobs.executor import Handler
from promptgrove.jobs.following import Watcher, run_to_end
from promptgrove.jobs.runner import Runner, open_runner
from promptgrove.jobs.schemas import JobView
from promptgrove.runs import job as runs
from promptgrove.workspace.folder import Workspace


def handler_for(kind: str) -> Handler:
    # `eval` and `optimize` need not wait for the other features to load.
    if kind == runs.KIND:
        return runs.run_job

    from promptgrove.optimizations import job as optimizations

    if kind == optimizations.KIND:
        return optimizations.optimization_job

    from promptgrove.alignment.judges import checking, tunings
    from promptgrove.alignment.judges.job import tuning_job
    from promptgrove.comparisons import job as comparisons
    from promptgrove.downsizing import job as downsizing
    from promptgrove.insights.kinds import service as kinds
    from promptgrove.insights.kinds.job import kinds_job

    handlers: dict[str, Handler] = {
        comparisons.KIND: comparisons.comparison_job,
        downsizing.KIND: downsizing.downsizing_job,
        checking.KIND: checking.check_job,
        tunings.KIND: tuning_job,
        kinds.KIND: kinds_job,
    }
    return handlers[kind]


def running_jobs(
    workspace: Workspace, *, background: bool, worker: bool = False
) -> AbstractContextManager[Runner]:
    return open_runner(workspace, handler_for, background=background, worker=worker)


def in_foreground(workspace: Workspace, watch: Watcher | None) -> Callable[[int], JobView]:
    """A function that runs a job to its end. An interrupt stops the job, resumably."""

    def run(job_id: int) -> JobView:
        with running_jobs(workspace, background=False) as runner:
            return run_to_end(runner, job_id, watch)

    return run
