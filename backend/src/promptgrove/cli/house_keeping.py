"""Commands that list past runs and versions, and put them away."""

from typing import TYPE_CHECKING, Annotated

import typer

from promptgrove.cli.options import MAX_ID, AsJson
from promptgrove.core.text.formats import count

if TYPE_CHECKING:
    from promptgrove.past_runs.schemas import RunFinding

commands = typer.Typer()

KIND_HELP = "As the list of runs gives it, such as evaluation, comparison or optimization."
DatasetId = Annotated[
    int | None, typer.Option(min=1, max=MAX_ID, help="Only this dataset's, by id.")
]
VersionId = Annotated[int, typer.Argument(min=1, max=MAX_ID, help="As `versions` lists it.")]


@commands.command()
def runs(
    kind: Annotated[str | None, typer.Option(help=KIND_HELP)] = None,
    dataset: DatasetId = None,
    limit: Annotated[int, typer.Option(help="How many to show.")] = 50,
    offset: Annotated[int, typer.Option(help="How many of the newest to pass over.")] = 0,
    as_json: AsJson = False,
) -> None:
    """List past runs of every kind with their results, newest first."""
    from pydantic import RootModel

    from promptgrove.cli.output import say, show_json, show_table
    from promptgrove.core.schemas.validation import validate
    from promptgrove.jobs.service import mark_interrupted_jobs
    from promptgrove.optimizations.views import list_optimizations
    from promptgrove.past_runs.listing import list_runs
    from promptgrove.past_runs.schemas import RunQuery
    from promptgrove.workspace.folder import open_workspace

    asked = validate(
        RunQuery, {"kind": kind, "dataset_id": dataset, "limit": limit, "offset": offset}
    )
    with open_workspace() as workspace:
        mark_interrupted_jobs(workspace)
        found = list_runs(workspace, asked)
        if as_json:
            show_json(RootModel(vars(found) | {"runs": list_optimizations(workspace, dataset)}))
            return
    if not found.total:
        say("No runs yet. Start one with: promptgrove eval EXPERIMENT.yaml")
        return
    rows = (
        [
            f"{run.kind} {run.id}",
            f"{run.job.created_at.astimezone():%Y-%m-%d %H:%M}",
            run.job.title if run.kind != "comparison" else run.title,
            "\n".join(
                [*map(_in_words, run.findings), *({run.job.status} - {"completed"})],
            ),
        ]
        for run in found.items
    )
    show_table(["Run", "Started", "What", "Result"], rows)
    if (shown := offset + len(found.items)) < found.total:
        say(f"For the {count(found.total - shown, 'older one')}, add --offset {shown}.", "dim")


@commands.command()
def delete_run(
    kind: Annotated[str, typer.Argument(help=KIND_HELP)],
    number: Annotated[int, typer.Argument(min=1, max=MAX_ID)],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a run and its hidden candidates. Kept versions, labels and seen rows stay."""
    from promptgrove.cli.output import say
    from promptgrove.core.schemas.validation import validate
    from promptgrove.past_runs import deleting
    from promptgrove.past_runs.schemas import RunQuery
    from promptgrove.workspace.folder import open_workspace

    known = validate(RunQuery, {"kind": kind}).kind
    assert known
    if not yes:
        typer.confirm(f"Delete {known} {number} for good?", abort=True)
    with open_workspace() as workspace:
        deleting.delete_run(workspace, known, number)
    say(f"Deleted {known} {number}.")


@commands.command()
def versions(dataset: DatasetId = None, as_json: AsJson = False) -> None:
    """List saved versions, archived ones too."""
    from pydantic import RootModel

    from promptgrove.cli.output import show_json, show_table
    from promptgrove.datasets.service import get_dataset, list_datasets
    from promptgrove.prompts.service import list_versions
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        datasets = [get_dataset(workspace, dataset)] if dataset else list_datasets(workspace)
        found = [(own, version) for own in datasets for version in list_versions(workspace, own.id)]
    if as_json:
        show_json(RootModel({"versions": [version for _, version in found]}))
        return
    rows = (
        [
            str(version.id),
            f"{own.name} ({own.id})",
            f"{version.name} (archived)" if version.archived else version.name,
            ", ".join(version.promoted_as),
            version.note,
        ]
        for own, version in found
    )
    show_table(["Id", "Dataset", "Version", "Promoted as", "Note"], rows)


@commands.command()
def archive(version: VersionId) -> None:
    """Take a version out of the lists. Its outputs, labels and verdicts stay."""
    _set_archived(version, True)


@commands.command()
def unarchive(version: VersionId) -> None:
    """Bring an archived version back."""
    _set_archived(version, False)


def _set_archived(version_id: int, archived: bool) -> None:
    from promptgrove.cli.output import say
    from promptgrove.datasets.service import get_dataset
    from promptgrove.prompts.archive import set_archived
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        version = set_archived(workspace, version_id, archived)
        dataset = get_dataset(workspace, version.dataset_id)
    say(f"{version.name} of {dataset.name} is {'archived' if archived else 'back in the lists'}.")


def _in_words(finding: "RunFinding") -> str:
    from promptgrove.core.text.formats import percent

    scores = " to ".join(percent(n) for n in (finding.baseline, finding.score) if n is not None)
    verdicts = [finding.verdict, finding.people and f"people: {finding.people}"]
    words = "; ".join(filter(None, verdicts)).replace("_", " ")
    return ", ".join(filter(None, [words, scores, None if words and scores else finding.sentence]))
