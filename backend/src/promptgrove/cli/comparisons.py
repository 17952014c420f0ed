"""The command that compares two prompts or models."""

from pathlib import Path
from typing import Annotated

import typer

from promptgrove.cli.options import (
    AsJson,
    DryRun,
    ExperimentPath,
    FailUnder,
    Fresh,
    ProgressJson,
    ReportFolder,
    RequireNoWorse,
    end_at_gate,
)
from promptgrove.core.errors import InputError

commands = typer.Typer()


@commands.command()
def compare(
    experiment: ExperimentPath,
    against: Annotated[
        str | None,
        typer.Option(metavar="GIT-REF", help="Take the prompt at that commit as the baseline."),
    ] = None,
    as_json: AsJson = False,
    report: ReportFolder = None,
    summary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a short summary, in Markdown.")
    ] = None,
    judge_only: Annotated[
        bool, typer.Option("--judge-only", help="Use stored outputs, and generate none.")
    ] = False,
    fail_under: FailUnder = None,
    fail_on_regression: Annotated[
        bool, typer.Option("--fail-on-regression", help="Exit with 3 if the challenger is worse.")
    ] = False,
    require_better: Annotated[
        bool, typer.Option("--require-better", help="Exit with 3 unless it is shown to be better.")
    ] = False,
    require_no_worse: RequireNoWorse = False,
    fresh: Fresh = None,
    progress_json: ProgressJson = False,
    dry_run: DryRun = False,
) -> None:
    """Test whether a challenger is better than the prompt, or within a margin of it."""
    from promptgrove.cli.comparison_results import show_compared
    from promptgrove.cli.forecasts import show_forecast
    from promptgrove.cli.output import say, show_json
    from promptgrove.cli.progress import warn, with_progress
    from promptgrove.cli.results import show_notices
    from promptgrove.cli.session import loaded_experiment
    from promptgrove.comparisons.forecast import warnings_beforehand
    from promptgrove.comparisons.views import get_comparison
    from promptgrove.experiments import comparing, reviewing
    from promptgrove.experiments.gates import check_can_gate, check_has_margin, comparison_gate
    from promptgrove.experiments.service import require_completed
    from promptgrove.runs.reuse import Reuse

    if dry_run and judge_only:
        raise InputError("A dry run sees no stored outputs, so it cannot go with --judge-only.")
    with loaded_experiment(experiment, dry_run=dry_run, against=against) as (workspace, loaded):
        if dry_run:
            forecast = comparing.forecast_comparison(workspace, loaded)
            (show_json if as_json else show_forecast)(forecast)
            return
        check_can_gate(fail_under, loaded.scorers)
        section = loaded.file.experiment.compare
        check_has_margin(require_no_worse, section.margin if section else None)
        summaries, job = reviewing.summary_paths(loaded, summary, report), None
        if fail_under is not None or (result := reviewing.unchanged(loaded)) is None:
            plan = comparing.plan_experiment(workspace, loaded, generate=not judge_only)
            for warning in warnings_beforehand(workspace.db, plan):
                warn(warning, as_json=progress_json)
            run = with_progress(workspace, as_json=progress_json)
            gates = (fail_under is not None, fail_on_regression, require_better, require_no_worse)
            reuse = Reuse.chosen(fresh, gated=any(gates) and not judge_only)
            result, job = comparing.compare(workspace, loaded, plan, run, report, reuse)
        reviewing.write_summary(workspace, loaded, result, summaries)
        if as_json:
            show_json(result)
        elif result.comparison_id is None:
            show_notices(result.notices)
            say(result.sentence, "bold")
        else:
            show_compared(result, get_comparison(workspace, result.comparison_id), report)
    if job:
        require_completed(job)
    end_at_gate(
        comparison_gate(
            result,
            fail_under,
            no_regression=fail_on_regression,
            better=require_better,
            no_worse=require_no_worse,
        )
    )
