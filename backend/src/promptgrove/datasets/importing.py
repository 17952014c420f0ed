"""From a file's table to stored rows. A file goes in whole or not at all."""

from sqlmodel import Session, col, select

from promptgrove.core.data.roles import Roles, guess_roles
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.media import untagged
from promptgrove.datasets.drafts import Draft
from promptgrove.datasets.first_look import first_look
from promptgrove.datasets.guards import usable_roles
from promptgrove.datasets.revising import revise
from promptgrove.datasets.schemas import DatasetView, ImportPreview
from promptgrove.datasets.sides import notices_on_sides
from promptgrove.db.files import keep_files
from promptgrove.db.tables.datasets import Dataset
from promptgrove.tabular.table import Table
from promptgrove.workspace.folder import Workspace

PREVIEW_ROWS = 50
PREVIEW_CHARACTERS = 500


def preview_import(workspace: Workspace, table: Table, chosen: Roles | None) -> ImportPreview:
    shown = [
        [untagged(cell)[:PREVIEW_CHARACTERS] for cell in row] for row in table.rows[:PREVIEW_ROWS]
    ]
    look = first_look(table, chosen)
    notices = [*table.notices, *notices_on_sides(workspace.db, table, look.roles)]
    return ImportPreview.model_validate(
        vars(table)
        | {"rows": shown, "row_count": len(table.rows), "notices": notices}
        | {"roles": look.roles, "first_look": look}
    )


def import_table(
    workspace: Workspace,
    name: str,
    table: Table,
    roles: Roles | None = None,
    seed: int = 0,
    *,
    author: str = "",
) -> DatasetView:
    """Always a new dataset. `sources.sync_dataset` finds the one that the rows were before."""
    roles = usable_roles(roles or guess_roles(table.columns, table.rows), table.columns)
    with workspace.db.write() as session:
        dataset = create_dataset(workspace, session, name, table, roles, seed, author)
        return DatasetView.model_validate(dataset)


def create_dataset(
    workspace: Workspace,
    session: Session,
    name: str,
    table: Table,
    roles: Roles,
    seed: int,
    author: str,
    note: str = "Imported",
) -> Dataset:
    if not table.rows:
        raise InputError("The file has a header and no rows.")
    dataset = Dataset(
        name=_unused_name(session, name),
        columns=table.columns,
        roles=roles.model_dump(),
        split_seed=seed,
    )
    session.add(dataset)
    session.flush()
    keep_files(session, dataset.id, table.files)
    draft = Draft(table.columns, roles, seed, added=table.rows)
    revise(workspace.db, session, dataset, draft, author, note)
    return dataset


def _unused_name(session: Session, name: str) -> str:
    similar = col(Dataset.name).startswith(name, autoescape=True)
    taken = set(session.exec(select(Dataset.name).where(similar)))
    names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in names if candidate not in taken)
