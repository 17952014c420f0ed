"""The command that looks for a cheaper model."""

from typing import Annotated

import typer

from promptgrove.cli.options import (
    AsJson,
    DryRun,
    ExperimentPath,
    Fresh,
    ProgressJson,
    ReportFolder,
    RequireNoWorse,
    end_at_gate,
)

commands = typer.Typer()


@commands.command()
def downsize(
    experiment: ExperimentPath,
    as_json: AsJson = False,
    report: ReportFolder = None,
    promote: Annotated[
        str | None, typer.Option(metavar="NAME", help="If it is no worse, publish it by this name.")
    ] = None,
    require_no_worse: RequireNoWorse = False,
    fresh: Fresh = None,
    progress_json: ProgressJson = False,
    dry_run: DryRun = False,
) -> None:
    """Find the cheapest model that is no worse, and prove it."""
    from promptgrove.cli.forecasts import show_forecast
    from promptgrove.cli.model_results import show_downsized
    from promptgrove.cli.output import say, show_json
    from promptgrove.cli.progress import warn, with_progress
    from promptgrove.cli.session import loaded_experiment
    from promptgrove.core.schemas.validation import validate
    from promptgrove.downsizing.forecast import check_caps_suffice, forecast, outlook_of
    from promptgrove.experiments import downsizing
    from promptgrove.prompts import promotions
    from promptgrove.prompts.schemas import PromotionRequest
    from promptgrove.runs.reuse import Reuse

    request = None if promote is None else validate(PromotionRequest, {"name": promote})
    loading = downsizing.load_for_downsizing
    with loaded_experiment(experiment, dry_run=dry_run, load=loading) as (workspace, loaded):
        planned = downsizing.plan_experiment(workspace, loaded)
        if dry_run:
            check_caps_suffice(workspace.db, planned)
            (show_json if as_json else show_forecast)(forecast(workspace.db, planned))
            return
        outlook = outlook_of(workspace.db, planned)
        if not outlook.enough:
            warn(outlook.sentence, as_json=progress_json)
        elif not progress_json:
            say(outlook.sentence, "dim", stderr=True)
        run = with_progress(workspace, as_json=progress_json)
        reuse = Reuse.chosen(fresh, gated=require_no_worse)
        result = downsizing.downsize(workspace, loaded, planned, run, report, reuse)
        (show_json if as_json else show_downsized)(result)
        is_no_worse = result.verdict == "no_worse"
        if request and is_no_worse:
            promoted = promotions.promote(workspace, result.version_id, request)
            say(f'It is now v{promoted.version}, promoted as "{promote}".', stderr=as_json)
        elif request:
            say("Nothing was promoted.", "yellow", stderr=as_json)
        elif is_no_worse and not as_json:
            say("To publish it, run this again with --promote NAME.")
    if require_no_worse and not is_no_worse:
        end_at_gate(["No cheaper model was shown to be no worse."])
