"""Commands that copy everything out, and back in."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def backup(
    folder: Annotated[Path, typer.Argument(help="A folder that does not exist yet.")],
    with_keys: Annotated[
        bool, typer.Option("--with-keys", help="Include the stored provider keys.")
    ] = False,
) -> None:
    """Copy the database and the plugins. It is safe while a server or a job runs."""
    from promptgrove.cli.output import say
    from promptgrove.workspace.backups import back_up
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        back_up(workspace, folder, with_keys=with_keys)
    say(f"Backed up to {folder}, {'with' if with_keys else 'without'} the provider keys.")


@commands.command()
def restore(folder: Path) -> None:
    """Load a backup into an empty data folder or database."""
    from promptgrove.cli.output import say
    from promptgrove.workspace import backups
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        backups.restore(workspace, folder)
    say(f"Restored {folder}.")
