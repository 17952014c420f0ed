"""Commands that change a stored dataset, and show its history."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from promptgrove.cli.options import MAX_ID, AsJson
from promptgrove.core.errors import InputError

if TYPE_CHECKING:
    from promptgrove.datasets.changes.schemas import Revised, UpdatePreview
    from promptgrove.experiments.stored_datasets import StoredDataset

commands = typer.Typer()


class Keep(StrEnum):
    merge = "merge"
    edits = "edits"
    file = "file"


Which = Annotated[
    str, typer.Argument(metavar="DATASET", help="Its name or id, or an experiment file.")
]
Cells = Annotated[list[str], typer.Argument(metavar="COLUMN=TEXT...")]
Rows = Annotated[list[int], typer.Argument(metavar="ROW...")]
Number = Annotated[int | None, typer.Argument(metavar="[REVISION]", min=1, max=MAX_ID)]


@commands.command("list")
def list_datasets(as_json: AsJson = False) -> None:
    """List the stored datasets."""
    from promptgrove.cli.dataset_changes import show_datasets
    from promptgrove.datasets import service
    from promptgrove.workspace.folder import open_workspace

    with open_workspace() as workspace:
        show_datasets(service.list_datasets(workspace), as_json)


@commands.command()
def rows(
    dataset: Which,
    revision: Annotated[
        int | None, typer.Option(min=1, max=MAX_ID, help="As they were then.")
    ] = None,
    deleted: Annotated[bool, typer.Option("--deleted", help="The deleted rows.")] = False,
    numbers: Annotated[bool, typer.Option("--numbers", help="With each row's number.")] = False,
) -> None:
    """Print the stored rows, with their edits, one JSON object a line."""
    from promptgrove.cli.output import write_bytes
    from promptgrove.tabular.writing import unique_names, write_jsonl

    if found := _open(dataset).rows(revision=revision, deleted=deleted):
        columns = list(found[0].cells)
        lines: Any = ([*[row.position] * numbers, *row.cells.values()] for row in found)
        write_bytes(write_jsonl([*unique_names(columns, ["row"] * numbers), *columns], lines))


@commands.command()
def edit(dataset: Which, row: int, cells: Cells, as_json: AsJson = False) -> None:
    """Change cells of one row."""
    _done(_open(dataset).edit(row, _pairs(cells)), as_json)


@commands.command()
def add(dataset: Which, cells: Cells, as_json: AsJson = False) -> None:
    """Add one row."""
    _done(_open(dataset).add(_pairs(cells)), as_json)


@commands.command("delete-rows")
def delete_rows(dataset: Which, rows: Rows, as_json: AsJson = False) -> None:
    """Delete rows. They can be restored."""
    _done(_open(dataset).delete(*rows), as_json)


@commands.command("restore-rows")
def restore_rows(dataset: Which, rows: Rows, as_json: AsJson = False) -> None:
    """Restore deleted rows, with their outputs and labels."""
    _done(_open(dataset).restore(*rows), as_json)


@commands.command()
def roles(
    dataset: Which,
    roles: Annotated[list[str], typer.Argument(metavar="ROLE=COLUMN...")],
    as_json: AsJson = False,
) -> None:
    """Change roles, as in expected=queue inputs=subject,body category=."""
    given = {role: name or None for role, name in _pairs(roles).items()}
    inputs = {"inputs": names.split(",")} if (names := given.get("inputs")) else {}
    _done(_open(dataset).set_roles(**given | inputs), as_json)


@commands.command()
def update(
    dataset: Which,
    file: Annotated[Path | None, typer.Argument(help="By default, the experiment's own.")] = None,
    add_only: Annotated[bool, typer.Option("--add-only", help="Delete no row.")] = False,
    keep: Annotated[Keep, typer.Option(help="edits always win; file discards them.")] = Keep.merge,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the changes.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask at a terminal.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show a changed file's new, changed and removed rows, and apply them."""
    from promptgrove.cli.dataset_changes import show_preview
    from promptgrove.cli.output import say, show_json
    from promptgrove.experiments import importing
    from promptgrove.experiments.files import read_experiment
    from promptgrove.workspace.folder import open_workspace

    def is_wanted(preview: "UpdatePreview | None") -> bool:
        if preview:
            (show_json if as_json else show_preview)(preview)
        else:
            say("No stored dataset has come from that file, so it would be a new one.", stderr=True)
        asks = preview and not preview.is_empty and not yes and sys.stdin.isatty()
        return not dry_run and (not asks or typer.confirm("Apply these changes?", err=True))

    how: dict[str, Any] = {"keep": keep.value}
    if file:
        stored, how["whole"] = _open(dataset), not add_only
        if is_wanted(preview := stored.preview(file, **how)):
            made = stored.update(file, revision=preview.revision, **how)
            if not as_json:
                _done(made, as_json)
        return
    if add_only or not Path(dataset).is_file():
        raise InputError("Name the changed file too, or give an experiment file as the dataset.")
    experiment = read_experiment(Path(dataset))
    with open_workspace() as workspace:
        if is_wanted(importing.preview_import(workspace, experiment, **how)):
            for notice in importing.import_dataset(workspace, experiment, **how).notices:
                say(notice, stderr=as_json)


@commands.command()
def history(dataset: Which, revision: Number = None, as_json: AsJson = False) -> None:
    """List who changed what, or show one revision's changes."""
    from promptgrove.cli.dataset_changes import show_history, show_revision
    from promptgrove.cli.output import show_json

    if revision:
        (show_json if as_json else show_revision)(_open(dataset).changes(revision))
    else:
        show_history(_open(dataset).history(), as_json)


@commands.command()
def undo(dataset: Which, revision: Number = None, as_json: AsJson = False) -> None:
    """Take one revision back, by default the newest."""
    _done(_open(dataset).undo(revision), as_json)


@commands.command("go-back")
def go_back(
    dataset: Which,
    revision: Annotated[int, typer.Argument(min=1, max=MAX_ID)],
    as_json: AsJson = False,
) -> None:
    """Make the dataset what it was at a revision."""
    _done(_open(dataset).go_back(revision), as_json)


def _open(dataset: str) -> "StoredDataset":
    from promptgrove.experiments.stored_datasets import open_dataset

    return open_dataset(dataset)


def _pairs(given: list[str]) -> dict[str, str]:
    if bare := [pair for pair in given if "=" not in pair]:
        raise InputError(f'"{bare[0]}" has no "=". Write it as name=value.')
    return dict(pair.split("=", 1) for pair in given)


def _done(made: "Revised", as_json: bool) -> None:
    from promptgrove.cli.dataset_changes import show_revised
    from promptgrove.cli.output import show_json

    (show_json if as_json else show_revised)(made)
