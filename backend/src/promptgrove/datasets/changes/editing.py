"""Editing rows and roles. Each call makes one revision, or none if it changes nothing."""

import numpy as np
from sqlmodel import Session, col, select

from promptgrove.core.errors import ConflictError, InputError, NotFoundError, did_you_mean
from promptgrove.core.text.excerpts import shorten
from promptgrove.datasets.changes.by_hand import revise_by_hand
from promptgrove.datasets.changes.known_files import KnownFiles
from promptgrove.datasets.changes.schemas import (
    Edit,
    Revised,
    RowEdit,
    RowPageView,
    RowView,
    revised,
)
from promptgrove.datasets.drafts import Cells, Change, Draft
from promptgrove.datasets.guards import usable_roles
from promptgrove.datasets.row_arrays import live_flags
from promptgrove.datasets.states import State, dataset_at, states_at
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset, DatasetRow, Revision
from promptgrove.tabular.table import check_cells
from promptgrove.workspace.folder import Workspace


def get_row(workspace: Workspace, dataset_id: int, position: int, revision: int | None) -> RowView:
    with workspace.db.read() as session:
        dataset = dataset_at(session, dataset_id, revision)
        return _view(dataset, _stored(session, dataset, [position])[position])


def list_rows(
    workspace: Workspace, dataset_id: int, part: slice, revision: int | None, deleted: bool = False
) -> RowPageView:
    with workspace.db.read() as session:
        dataset = dataset_at(session, dataset_id, revision)
        positions = np.flatnonzero(live_flags(workspace.db, dataset) != deleted) + 1
        states = states_at(session, dataset, positions[part].tolist())
    return RowPageView(
        total=len(positions), rows=[_view(dataset, s) for _, s in sorted(states.items())]
    )


def _view(dataset: Dataset, state: State) -> RowView:
    own = {"cells": state.named(dataset.columns), "revision": dataset.revision}
    return RowView.model_validate(state._asdict() | own)


def edit_dataset(workspace: Workspace, dataset_id: int, edit: Edit, author: str) -> Revised:
    """All of it is done, or none."""
    with workspace.db.write() as session:
        dataset = require(session, Dataset, dataset_id, lock=True)
        seen = dataset_at(session, dataset_id, edit.revision)
        draft = Draft.of(dataset)
        if edit.roles is not None:
            draft.roles = usable_roles(edit.roles, dataset.columns)
            if not draft.roles.inputs:
                raise InputError("Give at least one column the role of an input.")
            if dataset.roles not in (seen.roles, draft.roles.model_dump()):
                raise ConflictError("Someone has changed the roles meanwhile. Look at them again.")
        files = KnownFiles(session, dataset)
        draft.changes = _changes(session, dataset, seen, edit, files)
        for number, cells in enumerate(edit.add, 1):
            _check(dataset, cells, "New row", number)
            if not any(cells.get(name, "").strip() for name in draft.roles.inputs or cells):
                raise InputError(f"New row {number} has no input. Fill in at least one.")
            draft.added.append([files.in_edit(n, cells.get(n, "")) for n in dataset.columns])
        made = revise_by_hand(workspace.db, session, dataset, draft, author, edit.note)
        return revised(dataset, made)


def _changes(
    session: Session, dataset: Dataset, seen: Dataset, edit: Edit, files: KnownFiles
) -> list[Change]:
    wanted = [*edit.change, *(RowEdit(position=at, deleted=True) for at in edit.delete)]
    wanted += [RowEdit(position=at, deleted=False) for at in edit.restore]
    positions = [row.position for row in wanted]
    if len(set(positions)) < len(positions):
        raise InputError("A row is named twice. Give all of its changes together.")
    states = _stored(session, dataset, positions)
    earlier = states if seen is dataset else states_at(session, seen, positions)
    changes = []
    for row in wanted:
        state = states[row.position]
        _check(dataset, row.cells, "Row", row.position)
        now = state.named(dataset.columns)
        is_deleted = state.is_deleted if row.deleted is None else row.deleted
        if row.cells and state.is_deleted and is_deleted:
            raise ConflictError(f"Row {row.position} has been deleted. Restore it first.")
        then = earlier[row.position].named(seen.columns) if row.position in earlier else now
        # Two people may change different cells of a row. Deleting it would undo any of them.
        for name in now if is_deleted > state.is_deleted else row.cells:
            if now[name] not in (then.get(name, ""), row.cells.get(name)):
                raise ConflictError(
                    f'{_last_editor(session, dataset, row.position)} changed "{name}" in row '
                    f'{row.position} meanwhile, to "{shorten(now[name], 200)}". Nothing was saved.'
                )
        cells = now | {n: files.in_edit(n, text, now[n]) for n, text in row.cells.items()}
        if (cells, is_deleted) != (now, state.is_deleted):
            changes.append(Change(state, list(cells.values()), is_deleted))
    return changes


def _stored(session: Session, dataset: Dataset, positions: list[int]) -> dict[int, State]:
    states = states_at(session, dataset, positions)
    if missing := [position for position in positions if position not in states]:
        raise NotFoundError(f"The dataset has no row {missing[0]}.")
    return states


def _check(dataset: Dataset, cells: Cells, unit: str, number: int) -> None:
    for name in cells:
        if name not in dataset.columns:
            hint = did_you_mean(name, dataset.columns)
            raise InputError(f'The dataset has no column "{shorten(name, 200)}".{hint}')
    check_cells(list(cells.values()), unit, number)


def _last_editor(session: Session, dataset: Dataset, position: int) -> str:
    last = select(DatasetRow.changed_in).filter_by(dataset_id=dataset.id, position=position)
    query = select(Revision.author).filter_by(dataset_id=dataset.id)
    return session.exec(query.where(col(Revision.number).in_(last))).first() or "Someone"
