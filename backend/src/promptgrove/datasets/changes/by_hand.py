"""Changes that do not come from a dataset's file, and that reading it again must not undo."""

from sqlalchemy import delete, select
from sqlmodel import Session, col

from promptgrove.datasets.drafts import Cells, Draft
from promptgrove.datasets.revising import revise
from promptgrove.datasets.states import among, pages
from promptgrove.db.bulk import insert_many
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset, FileRow, Revision


def revise_by_hand(
    database: Database, session: Session, dataset: Dataset, draft: Draft, author: str, note: str
) -> Revision | None:
    """As `revise`, and it notes what the file holds for the rows that now differ from it."""
    in_file = file_rows(session, dataset.id, [change.before.position for change in draft.changes])
    apart: dict[int, Cells | None] = {}
    for before, row, is_deleted, _ in draft.changes:
        old = None if before.is_deleted else before.named(dataset.columns)
        if (held := in_file.get(before.position, old)) != (
            None if is_deleted else draft.named(row)
        ):
            apart[before.position] = held
    first = dataset.row_count + 1
    apart |= dict.fromkeys(range(first, first + len(draft.added)))
    set_file_rows(session, dataset.id, list(in_file), apart)
    roles = draft.roles.model_dump()
    if chosen := {role: name for role, name in roles.items() if name != dataset.roles.get(role)}:
        dataset.roles_by_hand = (dataset.roles_by_hand or {}) | chosen
    return revise(database, session, dataset, draft, author, note)


def file_rows(
    session: Session, dataset_id: int, positions: list[int] | None = None
) -> dict[int, Cells | None]:
    """For the rows that differ from the dataset's file, what that holds."""
    query = select(col(FileRow.position), col(FileRow.cells)).filter_by(dataset_id=dataset_id)
    parts = [query.where(among(col(FileRow.position), page)) for page in pages(positions or [])]
    run = session.connection().execute
    return {
        at: cells for part in ([query] if positions is None else parts) for at, cells in run(part)
    }


def set_file_rows(
    session: Session, dataset_id: int, replaced: list[int], rows: dict[int, Cells | None]
) -> None:
    for page in pages(replaced):
        own = delete(FileRow).filter_by(dataset_id=dataset_id)
        session.connection().execute(own.where(among(col(FileRow.position), page)))
    records = [{"dataset_id": dataset_id, "position": at, "cells": c} for at, c in rows.items()]
    insert_many(session, FileRow, records)
