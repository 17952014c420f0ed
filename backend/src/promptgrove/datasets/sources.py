"""A dataset that code keeps up to date: it is known by a name, or else by its file."""

import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import update as sql_update
from sqlmodel import Session, col, func, select

from promptgrove.core.data.roles import Roles
from promptgrove.core.errors import InputError
from promptgrove.core.text.digests import fingerprint
from promptgrove.core.text.formats import count
from promptgrove.datasets.changes.merging import Merge
from promptgrove.datasets.changes.schemas import Keep, UpdatePreview
from promptgrove.datasets.changes.updating import Update, apply_merge, plan_update, preview_of
from promptgrove.datasets.guards import usable_roles
from promptgrove.datasets.importing import create_dataset
from promptgrove.datasets.schemas import DatasetView
from promptgrove.db.database import require
from promptgrove.db.files import keep_files
from promptgrove.db.tables.datasets import Dataset, FileRow
from promptgrove.llm.ledger import adopt_calls
from promptgrove.tabular.table import Table
from promptgrove.workspace.folder import Workspace

CONFLICTS_NAMED = 3


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None = None  # without one, the name alone tells the dataset
    sheet: str | None = None
    anonymous: bool = False  # nobody chose the name, so only the very same rows tell it

    @property
    def key(self) -> str:
        return json.dumps([str(self.path.resolve()), self.sheet] if self.path else self.name)


@dataclass(frozen=True)
class Contents:
    table: Table
    roles: Roles
    seed: int = 0
    stated: Collection[str] = tuple(Roles.model_fields)  # the other roles yield to a person's
    name: str = "code"  # where they come from, for the history
    calls: Sequence[str] = ()  # the keys of recorded calls that gave some of the cells


@dataclass(frozen=True)
class Synced:
    dataset: DatasetView
    state: str  # see `state_of`
    order: list[int]  # the position of each of the table's rows
    notices: list[str]  # on what has changed, and on edits that are kept


def sync_dataset(
    workspace: Workspace, source: Source, contents: Contents, author: str, keep: Keep = "merge"
) -> Synced:
    """Import the rows, or make the dataset that they were before follow them."""
    table, roles = contents.table, usable_roles(contents.roles, contents.table.columns)
    identity = _identity(contents)
    note = f"From {contents.name}"
    with workspace.db.write() as session:
        dataset, notices = _find(session, source, contents, identity), []
        if dataset is None:
            dataset = create_dataset(
                workspace, session, source.name, table, roles, contents.seed, author
            )
            order = list(range(1, dataset.row_count + 1))
        else:
            dataset = require(session, Dataset, dataset.id, lock=True)
            session.refresh(dataset)
            merge = _plan(session, dataset, contents, keep)
            preview, order = preview_of(dataset, merge, []), merge.order
            keep_files(session, dataset.id, table.files)
            if apply_merge(workspace.db, session, dataset, merge, author, note):
                notices = _on_changes(dataset, preview)
            chosen = (dataset.roles_by_hand or {}).items()
            dataset.roles_by_hand = {r: name for r, name in chosen if dataset.roles[r] == name}
        adopt_calls(session, dataset.id, contents.calls)
        if _is_adrift(dataset) and not source.anonymous:
            dataset.source = source.key
        # The same rows under two names are two datasets.
        held = identity if source.path or source.anonymous else fingerprint(identity, source.name)
        others = sql_update(Dataset).where(
            col(Dataset.fingerprint) == held, col(Dataset.id) != dataset.id
        )
        session.connection().execute(others.values(fingerprint=None))
        dataset.fingerprint = held
        notices += notices_on_edits(session, dataset)
        return Synced(DatasetView.model_validate(dataset), state_of(dataset), order, notices)


def state_of(dataset: Dataset) -> str:
    """While it stays the same, syncing the same contents again would change nothing."""
    return fingerprint(dataset.fingerprint, dataset.columns, dataset.roles, dataset.split_seed)


def preview_sync(
    workspace: Workspace, source: Source, contents: Contents, keep: Keep = "merge"
) -> UpdatePreview | None:
    """None if the rows would be a new dataset."""
    with workspace.db.read() as session:
        if (dataset := _find(session, source, contents, _identity(contents))) is None:
            return None
        return preview_of(dataset, _plan(session, dataset, contents, keep), contents.table.notices)


def find_by_source(session: Session, source: Source) -> Dataset | None:
    newest = select(Dataset).order_by(col(Dataset.id).desc())
    own = session.exec(newest.filter_by(source=source.key)).first()
    return own or (
        None if source.path else session.exec(newest.filter_by(name=source.name)).first()
    )


def notices_on_edits(session: Session, dataset: Dataset) -> list[str]:
    query = select(func.count()).select_from(FileRow).filter_by(dataset_id=dataset.id)
    if not (rows := session.exec(query).one()):
        return []
    return [
        f'"{dataset.name}" differs from its file in {count(rows, "row")}, edited, added or deleted '
        "by hand. Those edits are kept. `promptgrove dataset rows` prints the rows with them, and "
        "`promptgrove dataset update --keep file` discards them."
    ]


def _identity(contents: Contents) -> str:
    roles = usable_roles(contents.roles, contents.table.columns)
    return fingerprint(
        contents.table.columns, contents.table.rows, roles.model_dump(), contents.seed
    )


def _find(session: Session, source: Source, contents: Contents, identity: str) -> Dataset | None:
    alike = session.exec(select(Dataset).filter_by(fingerprint=identity)).first()
    if source.anonymous:
        return alike
    if own := session.exec(select(Dataset).filter_by(source=source.key)).first():
        return own
    numbered = re.compile(rf"{re.escape(source.name)}( \(\d+\))?")
    if alike and (source.path or (alike.source is None and numbered.fullmatch(alike.name))):
        return alike  # the file has been copied or moved, or an earlier release imported it
    # It may have been corrected as well.
    imported = select(Dataset).where(col(Dataset.fingerprint).is_not(None))
    for dataset in session.exec(imported.order_by(col(Dataset.id).desc())).all():
        if numbered.fullmatch(dataset.name) and _is_adrift(dataset):
            with suppress(InputError):
                merge = _plan(session, dataset, contents, "merge")
                if merge.same > max(len(contents.table.rows), dataset.live_count) / 2:
                    return dataset
    return find_by_source(session, source)


def _is_adrift(dataset: Dataset) -> bool:
    """Whether it has no source, or one that is gone."""
    key = json.loads(dataset.source or "null")
    return key is None or (isinstance(key, list) and not Path(key[0]).exists())


def _plan(session: Session, dataset: Dataset, contents: Contents, keep: Keep) -> Merge:
    update = Update(contents.table, keep=keep, roles=contents.roles, seed=contents.seed)
    if dataset.fingerprint is None and dataset.source is None:  # a person chose them at its upload
        chosen = {role: name for role, name in dataset.roles.items() if name and role != "inputs"}
        dataset.roles_by_hand = chosen | (dataset.roles_by_hand or {})
    if keep != "file":
        by_hand = {
            r: n for r, n in (dataset.roles_by_hand or {}).items() if r not in contents.stated
        }
        with suppress(InputError):  # then the file's roles stand, and the notice names them
            roles = usable_roles(contents.roles.model_copy(update=by_hand), contents.table.columns)
            update = replace(update, roles=roles)
    return plan_update(session, dataset, update)


def _on_changes(dataset: Dataset, preview: UpdatePreview) -> list[str]:
    changes = ", ".join([*preview.in_words(), *preview.shape]) or "its deleted rows"
    notices = [
        f'"{dataset.name}" now follows the file, as revision {dataset.revision}: {changes}. '
        f"`promptgrove dataset undo {dataset.id}` takes that back."
    ]
    if preview.conflicts:
        named = (
            f'row {each.position}{f", {each.column}" if each.column else ""}: "{each.edit}"'
            for each in preview.conflicts[:CONFLICTS_NAMED]
        )
        notices.append(
            f"The file has also changed what {count(preview.conflict_count, 'edit')} by hand had "
            f"changed ({'; '.join(named)}). The history has both."
        )
    return notices
