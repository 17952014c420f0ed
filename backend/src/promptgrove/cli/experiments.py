"""Commands that run an experiment file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from promptgrove.cli.options import (
    AsJson,
    DryRun,
    ExperimentPath,
    FailUnder,
    Fresh,
    ProgressJson,
    end_at_gate,
)

if TYPE_CHECKING:
    from promptgrove.experiments.loading import Loaded
    from promptgrove.runs.schemas import Forecast
    from promptgrove.workspace.folder import Workspace

commands = typer.Typer()


@commands.command("eval")
def evaluate(
    experiment: ExperimentPath,
    as_json: AsJson = False,
    export: Annotated[
        Path | None, typer.Option(help="Write the rows and results to a .csv or .jsonl file.")
    ] = None,
    fail_under: FailUnder = None,
    fresh: Fresh = None,
    progress_json: ProgressJson = False,
    dry_run: DryRun = False,
) -> None:
    """Run a prompt on all rows and score it, or each of several prompts on several models."""
    from promptgrove.cli.model_results import show_matrix
    from promptgrove.cli.output import show_json
    from promptgrove.cli.progress import with_progress
    from promptgrove.cli.results import show_evaluation
    from promptgrove.cli.session import loaded_experiment
    from promptgrove.experiments import gates, matrix, service
    from promptgrove.runs.reuse import Reuse

    if dry_run:
        _forecast(experiment, matrix.forecast_matrix, as_json)
        return
    with loaded_experiment(experiment) as (workspace, loaded):
        gates.check_can_gate(fail_under, loaded.scorers)
        if export:
            service.export_format(export, loaded)
        run = with_progress(workspace, as_json=progress_json)
        reuse = Reuse.chosen(fresh, gated=fail_under is not None)
        if loaded.file.experiment.is_matrix:
            result, jobs = matrix.evaluate_matrix(workspace, loaded, run, reuse)
            if export:
                matrix.export_matrix(workspace, loaded, export)
            (show_json if as_json else show_matrix)(result)
            for job in jobs:
                service.require_completed(job)
            end_at_gate(gates.matrix_gate(result, fail_under))
            return
        evaluation, job = service.evaluate(workspace, loaded, run, reuse)
        # Where every row was tried, the figures are complete although the job failed.
        if job.status == "completed" or (job.status == "failed" and job.done == job.total > 0):
            if export:
                service.export_evaluation(workspace, loaded, export)
            (show_json if as_json else show_evaluation)(evaluation)
    service.require_completed(job)
    end_at_gate(gates.evaluation_gate(evaluation, fail_under))


@commands.command()
def optimize(
    experiment: ExperimentPath,
    as_json: AsJson = False,
    fresh: Fresh = None,
    progress_json: ProgressJson = False,
    dry_run: DryRun = False,
) -> None:
    """Search for a better prompt, and test it on untouched rows."""
    from promptgrove.cli.output import show_json
    from promptgrove.cli.progress import with_progress
    from promptgrove.cli.results import show_optimized
    from promptgrove.cli.session import loaded_experiment
    from promptgrove.experiments import optimizing
    from promptgrove.runs.reuse import Reuse

    if dry_run:
        _forecast(experiment, optimizing.forecast_optimization, as_json)
        return
    with loaded_experiment(experiment) as (workspace, loaded):
        result = optimizing.optimize(
            workspace, loaded, with_progress(workspace, as_json=progress_json), Reuse.chosen(fresh)
        )
    (show_json if as_json else show_optimized)(result)


def _forecast(
    experiment: Path, forecast: Callable[["Workspace", "Loaded"], "Forecast"], as_json: bool
) -> None:
    from promptgrove.cli.forecasts import show_forecast
    from promptgrove.cli.output import show_json
    from promptgrove.cli.session import loaded_experiment

    with loaded_experiment(experiment, dry_run=True) as (workspace, loaded):
        (show_json if as_json else show_forecast)(forecast(workspace, loaded))
