"""Commands that show what is wrong with a version, and with the expected answers."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from promptgrove.cli.options import MAX_ID, AsJson, ExperimentPath, ProgressJson

if TYPE_CHECKING:
    from promptgrove.insights.schemas import Suspect
    from promptgrove.workspace.folder import Workspace

commands = typer.Typer()
kinds = typer.Typer(help="Find kinds of failure, and act on them.", no_args_is_help=True)
commands.add_typer(kinds, name="kinds")

SUSPECTS_IN_INSIGHTS = 10
VersionName = Annotated[
    str | None, Option("--version", help="Such as v2. By default, the file's own prompt.")
]
KindId = Annotated[int, Argument(metavar="KIND", min=1, max=MAX_ID, show_default=False)]


@commands.command()
def insights(
    experiment: ExperimentPath, version: VersionName = None, as_json: AsJson = False
) -> None:
    """Show where a version fails, and which expected answers look wrong. Calls no model."""
    from promptgrove.cli.insight_results import show_insights, show_suspects
    from promptgrove.cli.output import say, show_json
    from promptgrove.cli.results import show_notices
    from promptgrove.cli.session import loaded_experiment
    from promptgrove.core.text.formats import count
    from promptgrove.experiments.insights import inspect

    with loaded_experiment(experiment) as (workspace, loaded):
        found = inspect(workspace, loaded, version, 50 if as_json else SUSPECTS_IN_INSIGHTS)
    if as_json:
        show_json(found)
        return
    show_notices(found.notices)
    say(f"{found.version} fails on {count(found.failures, 'row')}\n", "bold")
    show_insights(found)
    show_suspects(found.suspects)
    if found.suspects.total:
        say(f"\nTo fix or keep each: promptgrove suspects {experiment} --review", "dim")
    if found.kinds.failures and not found.kinds.kinds:
        say(
            f"To have a model name the kinds of failure: promptgrove kinds find {experiment}", "dim"
        )


@commands.command()
def suspects(
    experiment: ExperimentPath,
    review: Annotated[bool, Option("--review", help="Fix or keep each, with one key.")] = False,
    fix: Annotated[
        list[int] | None, Option(metavar="ROW", help="Give it its likely answer.")
    ] = None,
    keep: Annotated[list[int] | None, Option(metavar="ROW", help="Its answer is right.")] = None,
    limit: Annotated[int, Option(min=1, max=1000, help="Rows to list.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List the expected answers that are probably wrong, and fix or keep them."""
    from promptgrove.cli.insight_results import show_suspects
    from promptgrove.cli.output import show_json
    from promptgrove.cli.session import loaded_experiment
    from promptgrove.experiments.insights import settle
    from promptgrove.insights.suspects.service import find_suspects

    with loaded_experiment(experiment) as (workspace, loaded):
        settle(workspace, loaded.dataset.id, fix or [], keep or [])
        found = find_suspects(workspace, loaded.dataset.id, limit)
        if review and found.rows:
            _review(workspace, loaded.dataset.id, found.rows)
        else:
            (show_json if as_json else show_suspects)(found)


def _review(workspace: "Workspace", dataset_id: int, rows: list["Suspect"]) -> None:
    from promptgrove.cli.insight_results import show_suspect
    from promptgrove.cli.output import say
    from promptgrove.insights.schemas import Ruling
    from promptgrove.insights.suspects.service import rule_on

    for suspect in rows:
        show_suspect(suspect)
        say("  f fixes it, k keeps it, q quits, and any other key skips it", "bold")
        key = typer.getchar().lower()
        if key in ("q", ""):
            return
        if key in ("f", "k"):
            ruling = Ruling(seen=suspect.expected, answer=suspect.likely if key == "f" else None)
            rule_on(workspace, dataset_id, suspect.position, ruling, author="")
            say("  Fixed." if key == "f" else "  Kept.", "green")


@kinds.command()
def find(
    experiment: ExperimentPath,
    version: VersionName = None,
    afresh: Annotated[bool, Option("--afresh", help="Replace the kinds that there are.")] = False,
    max_failures: Annotated[int, Option(help="To be sorted, in all.")] = 200,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    max_cost: Annotated[float | None, Option(help="In dollars.")] = None,
    as_json: AsJson = False,
    progress_json: ProgressJson = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the expected calls and cost.")] = False,
) -> None:
    """Have optimize.reflection_model name the kinds of failure on the search rows."""
    from promptgrove.cli.insight_results import show_kinds
    from promptgrove.cli.output import say, show_json
    from promptgrove.cli.progress import with_progress
    from promptgrove.cli.session import loaded_experiment
    from promptgrove.core.text.formats import count, dollars
    from promptgrove.experiments import insights as service
    from promptgrove.jobs.schemas import describe_spend

    caps = {"max_calls": max_calls, "max_tokens": max_tokens, "max_cost": max_cost}
    options = {"afresh": afresh, "max_failures": max_failures, **caps}
    with loaded_experiment(experiment) as (workspace, loaded):
        if dry_run:
            plan = service.forecast(workspace, loaded, version, options)
            calls = f"{count(plan.failures, 'failure')} in {count(plan.reflection_calls, 'call')}"
            words = f"{calls}: roughly {count(plan.tokens, 'token')}, cost {dollars(plan.cost)}"
            show_json(plan) if as_json else say(words)
            return
        run = with_progress(workspace, as_json=progress_json)
        found = service.find_kinds(workspace, loaded, run, version, options)
    if as_json:
        show_json(found)
    else:
        show_kinds(found)
        say(f"Spent: {describe_spend(found.spend)}", "dim")


@kinds.command()
def rename(kind: KindId, name: str) -> None:
    """Give a kind another name."""
    _edit(kind, name=name)


@kinds.command()
def merge(kind: KindId, others: list[int]) -> None:
    """Merge other kinds into the first."""
    _edit(kind, absorb=others)


def _edit(kind: int, **edit: object) -> None:
    from promptgrove.cli.insight_results import show_kinds
    from promptgrove.core.schemas.validation import validate
    from promptgrove.insights.schemas import KindEdit
    from promptgrove.insights.service import change_kind
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        show_kinds(change_kind(workspace, kind, validate(KindEdit, edit)), briefly=True)


@kinds.command()
def brief(kind: KindId) -> None:
    """Print the keys for an experiment file that aim the optimizer at a kind."""
    from promptgrove.insights.kinds.service import brief_of
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        _show_keys({"optimize": {"brief": brief_of(workspace, kind)}})


@kinds.command()
def judge(kind: KindId) -> None:
    """Print the keys for an experiment file that add a judge which catches a kind."""
    from promptgrove.insights.kinds.service import judge_of_kind
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        _show_keys({"evaluators": [{**judge_of_kind(workspace, kind), "weight": 0}]})


def _show_keys(keys: dict[str, object]) -> None:
    import yaml

    from promptgrove.cli.output import write_bytes

    write_bytes([yaml.safe_dump(keys, allow_unicode=True, sort_keys=False).encode()])
