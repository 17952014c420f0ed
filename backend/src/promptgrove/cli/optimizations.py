"""Commands about past optimizations."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from promptgrove.cli.options import MAX_ID, AsJson
from promptgrove.core.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from promptgrove.optimizations.schemas import OptimizationView
    from promptgrove.workspace.folder import Workspace

commands = typer.Typer()

RUN_HELP = "An optimization's number. By default, the latest."
Run = Annotated[int | None, typer.Argument(min=1, max=MAX_ID, help=RUN_HELP)]
RunOption = Annotated[int | None, typer.Option(min=1, max=MAX_ID, help=RUN_HELP)]
Candidate = Annotated[
    int | None, typer.Option(help="A candidate's number. By default, the winner.")
]


@commands.command()
def leaderboard(
    run: Run = None,
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 15,
    as_json: AsJson = False,
) -> None:
    """Rank a run's candidates."""
    from pydantic import RootModel

    from promptgrove.cli.output import say, show_json, show_table
    from promptgrove.cli.results import show_final_test
    from promptgrove.optimizations import report, views

    with opened_run(run) as (_, view):
        leaders = views.leaderboard(view, top)
    if as_json:
        ranked = {"run": view.id, "cost_front": view.cost_front, "candidates": leaders}
        show_json(RootModel(ranked | {"verdicts": view.verdicts}))
        return
    show_table(report.LEADER_HEADERS, (report.leader_cells(view, leader) for leader in leaders))
    say(report.SEARCH_SCORES_RUN_HIGH, "dim")
    if len(view.verdicts) > 1:
        show_table(report.VERDICT_HEADERS, map(report.verdict_cells, view.verdicts))
    for latest in view.verdicts[-1:]:
        show_final_test(latest.test)
        if latest.people:
            say(latest.people.sentence)


@commands.command()
def diff(
    run: Run = None,
    candidate: Candidate = None,
    against: Annotated[int, typer.Option(help="Another candidate; 0 is the baseline.")] = 0,
) -> None:
    """Show how a candidate differs from the baseline."""
    from promptgrove.cli.output import show_diff
    from promptgrove.optimizations.report import diff_candidates

    with opened_run(run) as (workspace, view):
        chosen = view.best_id if candidate is None else candidate
        show_diff(diff_candidates(workspace, view.id, against, chosen))


@commands.command()
def report(
    run: Run = None,
    verdict: Annotated[
        int | None, typer.Option(min=1, help="Which of its verdicts. By default, the latest.")
    ] = None,
) -> None:
    """Print a run's report, in Markdown."""
    from promptgrove.cli.output import write_bytes
    from promptgrove.core.text.excerpts import printable
    from promptgrove.optimizations.report import markdown_report

    with opened_run(run) as (workspace, view):
        write_bytes([printable(markdown_report(workspace, view.id, verdict)).encode()])


@commands.command()
def promote(
    name: Annotated[str, typer.Argument(help="The name by which applications fetch the prompt.")],
    run: RunOption = None,
    candidate: Candidate = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Take the name from another dataset's prompt.")
    ] = False,
) -> None:
    """Publish a run's candidate under a name."""
    from promptgrove.cli.output import say
    from promptgrove.core.schemas.validation import validate
    from promptgrove.optimizations.promoting import promote_candidate
    from promptgrove.prompts.schemas import PromotionRequest

    request = validate(PromotionRequest, {"name": name, "replace": replace})
    with opened_run(run) as (workspace, view):
        chosen = chosen_candidate(view, candidate)
        promoted = promote_candidate(workspace, view.id, chosen, request)
    say(f'Candidate {chosen} is now v{promoted.version}, promoted as "{name}".')
    if doubt := doubt_about(view, chosen):
        say(doubt, "yellow")


def chosen_candidate(view: "OptimizationView", given: int | None) -> int:
    if given is None and view.test is None:
        raise InputError(f"Run {view.id} has no verdict yet. Finish it, or give --candidate.")
    return view.best_id if given is None else given


def doubt_about(view: "OptimizationView", candidate: int) -> str | None:
    latest = next((v for v in reversed(view.verdicts) if v.test.best_id == candidate), None)
    if latest is None or latest.test.verdict != "better":
        return "The test rows have not shown it to be better than the baseline."
    if latest.people and latest.people.verdict == "worse":
        return "In a blind comparison, people preferred the baseline."
    return None


@contextmanager
def opened_run(run: int | None) -> Iterator[tuple["Workspace", "OptimizationView"]]:
    from promptgrove.optimizations.views import get_optimization, list_optimizations
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        chosen = run or next((latest.id for latest in list_optimizations(workspace)), None)
        if chosen is None:
            raise NotFoundError("There are no optimizations yet.")
        yield workspace, get_optimization(workspace, chosen)
