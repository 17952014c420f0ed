"""A stored dataset, as commands and Python reach it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from sqlmodel import col, select

from promptgrove.core.data.roles import CHAT
from promptgrove.core.errors import NotFoundError, did_you_mean
from promptgrove.core.schemas.base import MAX_ID
from promptgrove.core.schemas.validation import validate
from promptgrove.datasets.changes import editing, history, updating
from promptgrove.datasets.changes.schemas import (
    Edit,
    Keep,
    Revised,
    RevisionDetail,
    RevisionView,
    RowView,
    UpdatePreview,
)
from promptgrove.datasets.schemas import DatasetView
from promptgrove.datasets.service import get_dataset
from promptgrove.datasets.sources import Source, find_by_source
from promptgrove.db.tables.datasets import Dataset
from promptgrove.experiments.files import read_experiment
from promptgrove.experiments.importing import source_of
from promptgrove.experiments.schemas import DatasetSection
from promptgrove.tabular.attachments import attach_likely
from promptgrove.tabular.files import folder_of, read_table_file
from promptgrove.tabular.table import ReadOptions
from promptgrove.workspace.folder import Workspace, open_workspace
from promptgrove.workspace.settings import local_user

PathName = str | PathLike[str]


def open_dataset(which: int | PathName, *, author: str | None = None) -> "StoredDataset":
    """By its name or id, or by its file or an experiment file. `author` signs the changes."""
    with open_workspace() as workspace, workspace.db.read() as session:
        named = session.exec(select(Dataset).filter_by(name=str(which)).order_by(col(Dataset.id)))
        found = None if isinstance(which, int) else named.first()
        if not found and str(which).isdecimal() and int(str(which)) <= MAX_ID:
            found = session.get(Dataset, int(str(which)))
        if not found and (path := Path(str(which))).is_file():
            found = find_by_source(session, Source(path.stem, path))
            if not found and path.suffix in (".yaml", ".yml"):
                found = find_by_source(session, source_of(read_experiment(path)))
        if not found:
            hint = did_you_mean(str(which), session.exec(select(Dataset.name)).all())
            raise NotFoundError(f'There is no dataset "{which}".{hint}')
        return StoredDataset(found.id, author or local_user())


@dataclass(frozen=True)
class StoredDataset:
    """Rows are numbered as the page numbers them, from 1. Each change makes one revision."""

    id: int
    author: str

    def info(self) -> DatasetView:
        with open_workspace() as workspace:
            return get_dataset(workspace, self.id)

    def rows(self, *, revision: int | None = None, deleted: bool = False) -> list[RowView]:
        with open_workspace() as workspace:
            return editing.list_rows(workspace, self.id, slice(None), revision, deleted).rows

    def edit(self, row: int, cells: Mapping[str, Any], *, revision: int | None = None) -> Revised:
        """With the `revision` that you read, a cell that has changed since is refused."""
        return self.apply(change=[{"position": row, "cells": cells}], revision=revision)

    def add(self, *rows: Mapping[str, Any]) -> Revised:
        return self.apply(add=rows)

    def delete(self, *rows: int) -> Revised:
        return self.apply(delete=rows)

    def restore(self, *rows: int) -> Revised:
        return self.apply(restore=rows)

    def set_roles(self, **roles: str | Sequence[str] | None) -> Revised:
        """Those that are not named stay."""
        now = self.info()
        return self.apply(roles=now.roles.model_dump() | roles, revision=now.revision)

    def apply(self, **edit: Any) -> Revised:
        """Several changes as one: `change`, `add`, `delete`, `restore`, `roles` and a `note`."""
        with open_workspace() as workspace:
            return editing.edit_dataset(workspace, self.id, validate(Edit, edit), self.author)

    def preview(
        self, file: PathName, *, whole: bool = True, keep: Keep = "merge", **reading: Any
    ) -> UpdatePreview:
        """What `update` would change."""
        with open_workspace() as workspace:
            update = self._update(workspace, Path(file), whole, keep, reading)
            return updating.preview_update(workspace, self.id, update)

    def update(
        self,
        file: PathName,
        *,
        whole: bool = True,
        keep: Keep = "merge",
        revision: int | None = None,
        **reading: Any,
    ) -> Revised:
        """Follow a changed file. Unless it is `whole`, the rows that it lacks stay."""
        with open_workspace() as workspace:
            update = self._update(workspace, Path(file), whole, keep, reading)
            note = f"From {Path(file).name}"
            return updating.update_dataset(workspace, self.id, update, self.author, note, revision)

    def history(self, limit: int = 50) -> list[RevisionView]:
        with open_workspace() as workspace:
            return history.list_revisions(workspace, self.id, limit=limit)

    def changes(self, revision: int) -> RevisionDetail:
        with open_workspace() as workspace:
            return history.get_revision(workspace, self.id, revision)

    def undo(self, revision: int | None = None) -> Revised:
        """Take one revision back, by default the newest."""
        number = revision or self.info().revision
        with open_workspace() as workspace:
            return history.undo(workspace, self.id, number, self.author)

    def go_back(self, revision: int) -> Revised:
        with open_workspace() as workspace:
            return history.go_back(workspace, self.id, revision, self.author)

    def _update(
        self, workspace: Workspace, path: Path, whole: bool, keep: Keep, reading: dict[str, Any]
    ) -> updating.Update:
        roles = get_dataset(workspace, self.id).roles
        given = vars(validate(ReadOptions, reading))
        # A column of laid-out chats came of reading the file with no answer named.
        expected = None if CHAT in roles.inputs else roles.expected
        table = read_table_file(path, DatasetSection(path=str(path), expected=expected, **given))
        attach_likely(table, folder_of(table, path), roles.expected)
        return updating.Update(table, whole, keep)
