"""Bringing a dataset up to date with a file: first what would change, then the change."""

from collections import Counter
from dataclasses import dataclass, replace

from sqlmodel import Session

from promptgrove.core.data.roles import ORIGIN_COLUMN, Roles
from promptgrove.core.errors import ConflictError, InputError, did_you_mean
from promptgrove.core.text.excerpts import shorten
from promptgrove.datasets.changes.by_hand import revise_by_hand, set_file_rows
from promptgrove.datasets.changes.describing import (
    CHARACTERS_SHOWN,
    ROWS_SHOWN,
    added_row,
    changed_row,
    shape_changes,
)
from promptgrove.datasets.changes.known_files import KnownFiles
from promptgrove.datasets.changes.merging import Merge, merge_file
from promptgrove.datasets.changes.schemas import Keep, Revised, UpdatePreview, revised
from promptgrove.datasets.drafts import Draft
from promptgrove.datasets.guards import usable_roles
from promptgrove.datasets.revising import revise
from promptgrove.db.database import Database, require
from promptgrove.db.files import keep_files
from promptgrove.db.tables.datasets import Dataset, Revision
from promptgrove.tabular.table import Table
from promptgrove.workspace.folder import Workspace


@dataclass(frozen=True)
class Update:
    table: Table
    whole: bool = True  # rows and columns that it lacks go; otherwise it only adds and corrects
    keep: Keep = "merge"
    roles: Roles | None = None
    seed: int | None = None


def preview_update(workspace: Workspace, dataset_id: int, update: Update) -> UpdatePreview:
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        merge = plan_update(session, dataset, _with_known_files(session, dataset, update))
        return preview_of(dataset, merge, update.table.notices)


def update_dataset(
    workspace: Workspace,
    dataset_id: int,
    update: Update,
    author: str,
    note: str = "",
    previewed: int | None = None,
) -> Revised:
    """`previewed` is the revision that the preview was of."""
    with workspace.db.write() as session:
        dataset = require(session, Dataset, dataset_id, lock=True)
        if previewed not in (None, dataset.revision):
            raise ConflictError(
                "Someone has changed the dataset since the preview. Look at the changes again."
            )
        merge = plan_update(session, dataset, _with_known_files(session, dataset, update))
        keep_files(session, dataset.id, update.table.files)
        if dataset.source is None and dataset.fingerprint is None:
            made = apply_merge(workspace.db, session, dataset, merge, author, note)
        else:  # an experiment's file is its own, and running that must not undo this one
            made = revise_by_hand(workspace.db, session, dataset, merge.draft, author, note)
        return revised(dataset, made)


def _with_known_files(session: Session, dataset: Dataset, update: Update) -> Update:
    table = update.table
    rows = KnownFiles(session, dataset).in_rows(_as_stored(dataset, table.columns), table.rows)
    return replace(update, table=replace(table, rows=rows))


def plan_update(session: Session, dataset: Dataset, update: Update) -> Merge:
    if not update.table.rows:
        raise InputError("The file has a header and no rows.")
    names = _as_stored(dataset, update.table.columns)
    draft = Draft.of(dataset)
    if update.whole:
        staying = _added_by_generation(dataset)
        draft.columns = [name for name in dataset.columns if name in names or name in staying]
        draft.columns += [name for name in names if name not in dataset.columns]
    elif unknown := [name for name in names if name not in dataset.columns]:
        hint = did_you_mean(unknown[0], dataset.columns)
        raise InputError(f'The dataset has no column "{unknown[0]}".{hint}')
    roles = update.roles or draft.roles
    if update.whole:  # new roles say for themselves what they lack
        named = [*roles.inputs, *roles.model_dump(exclude={"inputs"}, exclude_none=True).values()]
        missing = [name for name in named if name not in draft.columns and update.roles is None]
    else:
        missing = [name for name in dataset.columns if name not in {*names, *_optional(dataset)}]
    if missing:
        raise InputError(f'The file lacks the column "{missing[0]}", which the dataset has.')
    draft.roles = usable_roles(roles, draft.columns)
    draft.seed = draft.seed if update.seed is None else update.seed
    rows = update.table.rows
    return merge_file(
        session, dataset, draft, names, rows, remove_absent=update.whole, keep=update.keep
    )


def apply_merge(
    database: Database, session: Session, dataset: Dataset, merge: Merge, author: str, note: str
) -> Revision | None:
    """The file becomes the one that edits by hand are told apart from."""
    set_file_rows(session, dataset.id, merge.was_apart, merge.apart)
    return revise(database, session, dataset, merge.draft, author, note)


def preview_of(dataset: Dataset, merge: Merge, notices: list[str]) -> UpdatePreview:
    draft, rows = merge.draft, []
    counts: Counter[str] = Counter()
    for change, kind in zip(draft.changes, draft.kinds(dataset.columns), strict=True):
        if kind:
            counts[kind] += 1
            if counts[kind] <= ROWS_SHOWN:
                rows.append(changed_row(draft, dataset.columns, change, kind))
    conflicts = [conflict.model_copy() for conflict in merge.conflicts[:ROWS_SHOWN]]
    for conflict in conflicts:
        conflict.edit = shorten(conflict.edit, CHARACTERS_SHOWN)
        conflict.file = conflict.file and shorten(conflict.file, CHARACTERS_SHOWN)
    return UpdatePreview(
        **counts,
        added=len(draft.added),
        revision=dataset.revision,
        same=merge.same,
        absent=merge.absent,
        edits_kept=len(merge.apart),
        shape=shape_changes(Draft.of(dataset), draft),
        rows=[*rows, *(added_row(draft, row) for row in draft.added[:ROWS_SHOWN])],
        conflict_count=len(merge.conflicts),
        conflicts=conflicts,
        notices=notices,
    )


def _as_stored(dataset: Dataset, columns: list[str]) -> list[str]:
    """The file's columns as the dataset spells them, whatever their letter case."""
    folded = {name.casefold(): name for name in dataset.columns if name not in columns}
    return [
        name if name in dataset.columns else folded.pop(name.casefold(), name) for name in columns
    ]


def _optional(dataset: Dataset) -> set[str]:
    roles = {dataset.roles[role] for role in ("split", "label", "category")}
    return roles | _added_by_generation(dataset)


def _added_by_generation(dataset: Dataset) -> set[str]:
    if ORIGIN_COLUMN not in dataset.columns:
        return set()
    return {ORIGIN_COLUMN, "category", "difficulty", "rubric"} - {*dataset.roles["inputs"]}
