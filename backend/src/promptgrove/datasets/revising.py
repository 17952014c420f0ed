"""The one way that stored rows change: a draft becomes the dataset's next revision."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sqlalchemy import delete, exists, select
from sqlmodel import Session, col

from promptgrove.core.data.edit_marks import after_change
from promptgrove.core.data.roles import Roles
from promptgrove.core.data.splits import duplicate_keys, input_columns, input_key
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.media import untagged
from promptgrove.datasets.existing_outputs import store_existing_outputs
from promptgrove.datasets.guards import check_promotions_survive
from promptgrove.datasets.marked_rows import carry_readings, inputs_of
from promptgrove.datasets.shelf import return_labels, shelve_labels
from promptgrove.datasets.sides import sides_after, sides_for
from promptgrove.datasets.signatures import sign_rows
from promptgrove.datasets.states import State, among, pages, states_at
from promptgrove.db.bulk import insert_many
from promptgrove.db.database import Database
from promptgrove.db.files import keep_named_files
from promptgrove.db.tables.datasets import Dataset, DatasetRow, PastRow, Revision, Shape
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output
from promptgrove.tabular.table import check_size

CATEGORY_CHARACTERS = 200  # categories are indexed, and PostgreSQL limits an index entry's size

Cells = dict[str, str]
Kind = Literal["changed", "deleted", "restored"]


class Change(NamedTuple):
    """What is to become of a stored row."""

    before: State
    cells: Cells
    is_deleted: bool = False
    is_test: bool | None = None  # by default it keeps its side

    def kind(self, columns: list[str]) -> Kind | None:
        """`columns` are those that the row had. Losing one is no change of the row's own."""
        if self.is_deleted != self.before.is_deleted:
            return "deleted" if self.is_deleted else "restored"
        old = self.before.named(columns)
        differs = any(old.get(name, "") != text for name, text in self.cells.items())
        return "changed" if differs and not self.is_deleted else None


@dataclass
class Draft:
    columns: list[str]
    roles: Roles
    seed: int
    changes: list[Change] = field(default_factory=list)
    added: list[list[str]] = field(default_factory=list)
    for_search: bool = False  # none of the added rows may be a test row

    @classmethod
    def of(cls, dataset: Shape) -> "Draft":
        return cls(list(dataset.columns), Roles.model_validate(dataset.roles), dataset.split_seed)

    def reshapes(self, dataset: Dataset) -> bool:
        now = Draft.of(dataset)
        return (self.columns, self.roles, self.seed) != (now.columns, now.roles, now.seed)


def revise(
    database: Database, session: Session, dataset: Dataset, draft: Draft, author: str, note: str
) -> Revision | None:
    """`dataset` is locked, and becomes the new revision. None if nothing would change."""
    before = Dataset(**dataset.model_dump())
    if not (draft.changes or draft.added or draft.reshapes(before)):
        return None
    check_size(dataset.row_count + len(draft.added), len(draft.columns))
    dataset.revision += bool(dataset.row_count)
    dataset.columns, dataset.roles = draft.columns, draft.roles.model_dump()
    dataset.role_edits = dict(
        after_change(before.role_edits, before.roles, dataset.roles, dataset.roles)
    )
    dataset.split_seed = draft.seed
    if draft.reshapes(before):
        check_promotions_survive(session, before, dataset)

    changes = [*draft.changes, *_also_touched(session, before, draft)]
    states = _new_states(database, session, before, dataset, changes)
    pairs = [(c.before, new) for c, new in zip(changes, states, strict=True) if new != c.before]
    if inputs_of(before) == inputs_of(dataset):
        corrected = [new for old, new in pairs if new.duplicate_key != old.duplicate_key]
        carry_readings(database, session, before, dataset, corrected)
    _replace(session, dataset, pairs)
    _move_labels(session, before, dataset, pairs)
    added = _append(session, dataset, draft)
    if not dataset.live_count:
        raise InputError("A dataset needs at least one row. To be rid of it, delete the dataset.")
    sign_rows(session, dataset, [*(new for _, new in pairs), *added])
    keep_named_files(session, dataset.id, (c for state in (*states, *added) for c in state.cells))
    store_existing_outputs(session, before, dataset, [*states, *added])

    kinds = [change.kind(before.columns) for change in draft.changes]
    revision = Revision(
        **dataset.model_dump(include=set(Shape.model_fields)),
        changed=kinds.count("changed"),
        deleted=kinds.count("deleted"),
        restored=kinds.count("restored"),
        added=len(added),
        dataset_id=dataset.id,
        number=dataset.revision,
        author=author,
        note=note,
    )
    session.add(revision)
    return revision


def _also_touched(session: Session, before: Dataset, draft: Draft) -> Iterator[Change]:
    """All other rows, where their keys, sides, outputs or layout may follow the new shape."""
    old = Draft.of(before)
    free = {"expected", "conversation"} if draft.roles.inputs else set()
    if (
        draft.columns[: len(old.columns)] == old.columns
        and draft.roles.model_dump(exclude=free) == old.roles.model_dump(exclude=free)
        and draft.seed == old.seed
    ):
        return
    taken = {change.before.position for change in draft.changes}
    for position, state in states_at(session, before, range(1, before.row_count + 1)).items():
        if position not in taken:
            yield Change(state, state.named(before.columns), state.is_deleted)


def _new_states(
    database: Database, session: Session, before: Dataset, dataset: Dataset, changes: list[Change]
) -> list[State]:
    columns, roles = dataset.columns, Roles.model_validate(dataset.roles)
    rows = [[change.cells.get(name, "") for name in columns] for change in changes]
    inputs = input_columns(columns, roles)
    is_keyed_alike = inputs == input_columns(before.columns, Roles.model_validate(before.roles))
    judged = set(before.columns) & set(columns) - {roles.category, roles.split, roles.label}
    states, weighty = [], []
    for change, row, category in zip(changes, rows, _categories(dataset, rows), strict=True):
        old, is_deleted = change.before, change.is_deleted
        was, now = old.named(before.columns), dict(zip(columns, row, strict=True))
        differing = {name for name, _ in was.items() ^ now.items()}
        edits = after_change(old.edits or {}, was, now, differing) or None
        key = old.duplicate_key
        if not (is_keyed_alike and differing.isdisjoint(inputs)):
            key = input_key(now[name] for name in inputs)
        stands_edited = is_deleted or not judged.isdisjoint(edits or ())
        if stands_edited and (is_deleted > old.is_deleted or not judged.isdisjoint(differing)):
            weighty.append(old.position)
        is_test = old.is_test if change.is_test is None else change.is_test
        is_late = old.edited_late and stands_edited
        states.append(State(old.position, is_test, category, key, row, is_deleted, edits, is_late))
    late = _with_outputs(session, dataset, weighty)
    sides = sides_after(database, session, before, dataset, [c.before for c in changes], states)
    return [
        state._replace(is_test=side, edited_late=state.edited_late or state.position in late)
        for state, side in zip(states, sides, strict=True)
    ]


def _with_outputs(session: Session, dataset: Dataset, positions: list[int]) -> set[int]:
    versions = select(col(Version.id)).filter_by(dataset_id=dataset.id)
    at = col(DatasetRow.position)
    ran = exists().where(col(Output.version_id).in_(versions), col(Output.position) == at)
    query = select(at).where(col(DatasetRow.dataset_id) == dataset.id, ran)
    found = session.connection().scalars
    return {each for page in pages(positions) for each in found(query.where(among(at, page)))}


def _replace(session: Session, dataset: Dataset, pairs: list[tuple[State, State]]) -> None:
    until = {"dataset_id": dataset.id, "until": dataset.revision}
    since = {"dataset_id": dataset.id, "changed_in": dataset.revision}
    states = {new.position: new for _, new in pairs}
    past = {o.position: o._replace(cells=[]) if o.cells == new.cells else o for o, new in pairs}
    for page in pages(sorted(states)):
        own = (col(DatasetRow.dataset_id) == dataset.id) & among(col(DatasetRow.position), page)
        insert_many(session, PastRow, [past[at]._asdict() | until for at in page])
        session.connection().execute(delete(DatasetRow).where(own))
        insert_many(session, DatasetRow, [states[at]._asdict() | since for at in page])
    dataset.deleted_count += sum(new.is_deleted - old.is_deleted for old, new in pairs)
    dataset.test_count += sum(_is_tested(new) - _is_tested(old) for old, new in pairs)


def _is_tested(state: State) -> bool:
    return state.is_test and not state.is_deleted


def _move_labels(
    session: Session, before: Dataset, dataset: Dataset, pairs: list[tuple[State, State]]
) -> None:
    inputs = input_columns(before.columns, Roles.model_validate(before.roles))
    kept = [name for name in inputs if name in dataset.columns]
    leaving, arriving = {}, {}
    for old, new in pairs:
        marks = old.edits or {}, new.edits or {}
        if old.is_deleted != new.is_deleted or any(
            marks[0].get(n) != marks[1].get(n) for n in kept
        ):
            was = old.named(before.columns)
            leaving[old.position] = {name: was[name] for name in inputs}
            if not new.is_deleted:
                arriving[new.position] = new.named(dataset.columns)
    shelve_labels(session, before, leaving)
    return_labels(session, dataset, arriving)


def _append(session: Session, dataset: Dataset, draft: Draft) -> list[State]:
    if not (rows := draft.added):
        return []
    keys = duplicate_keys(dataset.columns, rows, draft.roles)
    sides = [False] * len(rows) if draft.for_search else sides_for(session, dataset, rows, keys)
    facts = zip(sides, _categories(dataset, rows), keys, rows, strict=True)
    states = [
        State(at, *own, False, None, False) for at, own in enumerate(facts, dataset.row_count + 1)
    ]
    names = ("dataset_id", *State._fields[:5])  # the others have defaults
    for page in pages(range(len(states))):
        records = [dict(zip(names, (dataset.id, *states[index]), strict=False)) for index in page]
        insert_many(session, DatasetRow, records)
    dataset.row_count += len(rows)
    dataset.test_count += sum(sides)
    return states


def _categories(dataset: Dataset, rows: list[list[str]]) -> list[str | None]:
    if (column := dataset.roles["category"]) is None:
        return [None] * len(rows)
    place = dataset.columns.index(column)
    return [untagged(row[place]).strip()[:CATEGORY_CHARACTERS] or None for row in rows]
