"""Who changed what, and going back. Going back is a revision too, so nothing is ever lost."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from sqlmodel import Session, col, select

from promptgrove.core.data.roles import Roles
from promptgrove.core.errors import ConflictError, InputError, NotFoundError
from promptgrove.datasets.changes.by_hand import revise_by_hand
from promptgrove.datasets.changes.describing import (
    ROWS_SHOWN,
    added_row,
    changed_row,
    shape_changes,
)
from promptgrove.datasets.changes.schemas import (
    Counts,
    Revised,
    RevisionDetail,
    RevisionView,
    RowChange,
    revised,
)
from promptgrove.datasets.drafts import Draft, Kind
from promptgrove.datasets.states import changed_between, dataset_at, pages, states_at
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset, PastRow, Revision
from promptgrove.workspace.folder import Workspace


def list_revisions(
    workspace: Workspace,
    dataset_id: int,
    *,
    before: int | None = None,
    limit: int = 50,
    position: int | None = None,
) -> list[RevisionView]:
    """The newest first. With a `position`, those that changed that row."""
    number = col(Revision.number)
    query = select(Revision).filter_by(dataset_id=dataset_id).order_by(number.desc()).limit(limit)
    if position:
        own = select(PastRow.until).filter_by(dataset_id=dataset_id, position=position)
        query = query.where(number.in_(own))
    with workspace.db.read() as session:
        require(session, Dataset, dataset_id)
        found = session.exec(query.where(number < before) if before else query).all()
        return [_view(session, revision) for revision in found]


def get_revision(workspace: Workspace, dataset_id: int, number: int) -> RevisionDetail:
    with workspace.db.read() as session:
        stored, after = (
            _stored(session, dataset_id, number),
            dataset_at(session, dataset_id, number),
        )
        first = stored.row_count - stored.added + 1
        added = states_at(session, after, range(first, first + min(stored.added, ROWS_SHOWN)))
        rows = list(_changed_rows(session, stored, after)) if number > 1 else []
        rows += [added_row(Draft.of(after), s.cells, at) for at, s in sorted(added.items())]
        return RevisionDetail(**vars(_view(session, stored)), rows=rows)


def go_back(workspace: Workspace, dataset_id: int, number: int, author: str) -> Revised:
    """Make the dataset what it was at that revision."""
    with workspace.db.write() as session:
        dataset = require(session, Dataset, dataset_id, lock=True)
        draft = _back_to(session, dataset, dataset_at(session, dataset_id, number))
        note = f"Back to revision {number}"
        return revised(dataset, revise_by_hand(workspace.db, session, dataset, draft, author, note))


def undo(workspace: Workspace, dataset_id: int, number: int, author: str) -> Revised:
    """Take one revision back, and keep those that came after it."""
    with workspace.db.write() as session:
        dataset = require(session, Dataset, dataset_id, lock=True)
        if _stored(session, dataset_id, number).number == 1:
            raise InputError("The first revision is the import, which cannot be undone.")
        before, after = (dataset_at(session, dataset_id, each) for each in (number - 1, number))
        draft = _back_to(session, after, before)
        if after is not dataset:
            draft = _carried_to(session, dataset, after, draft)
        note = f"Undo revision {number}"
        return revised(dataset, revise_by_hand(workspace.db, session, dataset, draft, author, note))


def _back_to(session: Session, dataset: Dataset, target: Dataset) -> Draft:
    draft = Draft.of(target)
    changed = changed_between(session, dataset.id, target.revision, dataset.revision)
    positions = sorted({*changed, *range(target.row_count + 1, dataset.row_count + 1)})
    old = states_at(session, target, positions)
    for position, state in states_at(session, dataset, positions).items():
        now = state.named(dataset.columns), state.is_deleted, state.is_test
        wanted = now[0], True, state.is_test
        if then := old.get(position):
            wanted = then.named(target.columns), then.is_deleted, then.is_test
        if wanted != now:
            draft.change(state, *wanted)
    return draft


def _carried_to(session: Session, dataset: Dataset, after: Dataset, undoing: Draft) -> Draft:
    """The changes that would have undone the revision `after`, on the rows as they are now."""
    advice = f"Go back to revision {after.revision - 1} instead, which undoes the later ones too."
    if not undoing.columns == after.columns == dataset.columns or undoing.seed != after.split_seed:
        raise ConflictError(f"The columns or the seed have changed too. {advice}")
    draft = Draft.of(dataset)
    if undoing.roles != Roles.model_validate(after.roles):
        if after.roles != dataset.roles:
            raise ConflictError(f"The roles have been changed again since. {advice}")
        draft.roles = undoing.roles
    states = states_at(session, dataset, [change.before.position for change in undoing.changes])
    for left, row, is_deleted, _ in undoing.changes:
        state, cells = states[left.position], undoing.named(row)
        was, now = left.named(after.columns), state.named(dataset.columns)
        back = {name: text for name, text in cells.items() if text != was[name]}
        touched = now if is_deleted > left.is_deleted else back
        if any(now[name] not in (was[name], cells[name]) for name in touched):
            raise ConflictError(f"Row {left.position} has been changed again since. {advice}")
        is_deleted = state.is_deleted if is_deleted == left.is_deleted else is_deleted
        if (now | back, is_deleted) != (now, state.is_deleted):
            draft.change(state, now | back, is_deleted)
    return draft


def _changed_rows(session: Session, stored: Revision, after: Dataset) -> Iterator[RowChange]:
    before = dataset_at(session, after.id, stored.number - 1)
    wanted = Counter({k: min(getattr(stored, k), ROWS_SHOWN) for k in get_args(Kind)})
    for page in pages(changed_between(session, after.id, before.revision, stored.number)):
        if not wanted.total():
            return
        old, new = states_at(session, before, page), states_at(session, after, page)
        shape = Draft.of(after)
        for position in page:
            shape.change(
                old[position], new[position].named(after.columns), new[position].is_deleted
            )
        for change, kind in zip(shape.changes, shape.kinds(before.columns), strict=True):
            if kind and wanted[kind]:
                wanted[kind] -= 1
                yield changed_row(shape, before.columns, change, kind)


def _stored(session: Session, dataset_id: int, number: int) -> Revision:
    require(session, Dataset, dataset_id)
    if (stored := session.get(Revision, (dataset_id, number))) is None:
        raise NotFoundError(f"The dataset has no revision {number}.")
    return stored


def _view(session: Session, stored: Revision) -> RevisionView:
    parts = Counts.model_validate(stored).in_words()
    if earlier := session.get(Revision, (stored.dataset_id, stored.number - 1)):
        parts += shape_changes(Draft.of(earlier), Draft.of(stored))
    summary = ", ".join(parts) or "test rows chosen again"
    return RevisionView.model_validate(stored.model_dump() | {"summary": summary})
