"""Commands on the names that applications fetch."""

from typing import Annotated

import typer

from promptgrove.cli.options import AsJson

commands = typer.Typer()

NameArgument = Annotated[str, typer.Argument(help="The name by which applications fetch it.")]


@commands.command()
def rollback(name: NameArgument, as_json: AsJson = False) -> None:
    """Point a promoted name at its release before. Again, to go further back."""
    from promptgrove.cli.output import say, show_json
    from promptgrove.prompts.promotions import roll_back
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        prompt = roll_back(workspace, name)
    if as_json:
        show_json(prompt)
    else:
        say(f'"{name}" is v{prompt.version} again.')


@commands.command()
def releases(name: NameArgument, as_json: AsJson = False) -> None:
    """Show who promoted what under a name, when, and on which verdict."""
    from pydantic import RootModel

    from promptgrove.cli.output import show_json, show_table
    from promptgrove.production.releases import history
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        entries = history(workspace, name)
    if as_json:
        return show_json(RootModel({"name": name, "releases": entries}))
    return show_table(
        ("When", "What", "Version", "By", "Verdict"),
        (
            (
                f"{entry.created_at.astimezone():%Y-%m-%d %H:%M}",
                entry.action,
                f"v{entry.version}" if entry.version else "deleted",
                entry.author or "",
                entry.verdict.sentence if entry.verdict else "",
            )
            for entry in entries
        ),
    )
