"""Commands for the access tokens that people and programs sign in with."""

from typing import Annotated, Literal

import typer

from promptgrove.cli.options import AsJson

commands = typer.Typer()
token = typer.Typer(help="Create, list and revoke access tokens.", no_args_is_help=True)
commands.add_typer(token, name="token")


@token.command()
def create(
    name: Annotated[str, typer.Argument(help="A labeller's labels carry it as their author.")],
    role: Literal["admin", "labeller", "application"] = "labeller",
    as_json: AsJson = False,
) -> None:
    """Print a new token's secret, for programs, and a one-time link, for a browser."""
    from promptgrove.cli.output import say, show_json
    from promptgrove.core.schemas.validation import validate
    from promptgrove.server.access.schemas import NewToken
    from promptgrove.server.access.service import create_token
    from promptgrove.workspace.folder import open_workspace
    from promptgrove.workspace.settings import load_settings

    settings = load_settings()
    with open_workspace(settings) as workspace:
        issued = create_token(workspace, validate(NewToken, {"name": name, "role": role}))
    if as_json:
        show_json(issued)
        return
    say(f'The token "{issued.name}" has the role {issued.role}.')
    say(f"Its secret, which is not shown again: {issued.secret}")
    say(f"A one-time sign-in link, good for a day: {settings.address}{issued.link.path}")


@token.command()
def link(name: Annotated[str | None, typer.Argument(help="By default, the owner.")] = None) -> None:
    """Print a new one-time sign-in link for a token."""
    from promptgrove.cli.output import say
    from promptgrove.server.access.owner import owner_link
    from promptgrove.server.access.service import create_link, token_named
    from promptgrove.workspace.folder import open_workspace
    from promptgrove.workspace.settings import load_settings

    settings = load_settings()
    with open_workspace(settings) as workspace:
        made = (
            create_link(workspace, token_named(workspace, name).id)
            if name
            else owner_link(workspace)
        )
    say(settings.address + made.path)


@token.command("list")
def list_all() -> None:
    """List the tokens."""
    from promptgrove.cli.output import show_table
    from promptgrove.server.access.service import list_tokens
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        tokens = list_tokens(workspace)
    rows = ([each.name, each.role, f"{each.created_at:%Y-%m-%d}"] for each in tokens)
    show_table(["Name", "Role", "Created"], rows)


@token.command()
def revoke(name: str) -> None:
    """End a token, with its links and the browsers that it signed in."""
    from promptgrove.cli.output import say
    from promptgrove.server.access.service import revoke_token, token_named
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        revoke_token(workspace, token_named(workspace, name).id)
    say(f'Revoked "{name}".')
