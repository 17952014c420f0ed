"""The command that changes a prompt's or an agent's files."""

from pathlib import Path
from typing import Annotated

import typer

from promptgrove.cli.optimizations import (
    Candidate,
    RunOption,
    chosen_candidate,
    doubt_about,
    opened_run,
)

commands = typer.Typer()


@commands.command()
def apply(
    run: RunOption = None,
    candidate: Candidate = None,
    into: Annotated[
        Path | None,
        typer.Option(metavar="EXPERIMENT.yaml", help="By default, the file that was optimized."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the diff, and stop.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Write the files without asking.")] = False,
) -> None:
    """Show a run's changes to the prompt's or the agent's files, and write them."""
    from promptgrove.cli.output import say, show_diff
    from promptgrove.experiments.applying import plan_application

    with opened_run(run) as (workspace, view):
        chosen = chosen_candidate(view, candidate)
        application = plan_application(workspace, view.id, chosen, into)
    if not application.changes:
        say(f"The files already hold candidate {chosen}.")
        return
    show_diff(application.diff)
    if doubt := doubt_about(view, chosen):
        say(doubt, "yellow")
    if dry_run:
        return
    if not yes:
        typer.confirm("Write these changes?", abort=True)
    application.write()
    say(f"Wrote {', '.join(application.names)} in {application.folder}.")
    if application.seen:
        say(f"Commit {application.seen[0].name} too, so that CI leaves out the search's rows.")
