"""The one way that stored rows change: a draft becomes the dataset's next revision."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import JSON, insert, literal, select
from sqlmodel import Session, col

from promptgrove.core.data.edit_marks import after_change
from promptgrove.core.data.splits import duplicate_keys
from promptgrove.core.errors import InputError
from promptgrove.datasets.drafts import Change, Draft, relaid
from promptgrove.datasets.existing_outputs import store_existing_outputs
from promptgrove.datasets.guards import check_promotions_survive
from promptgrove.datasets.marked_rows import carry_readings, inputs_of
from promptgrove.datasets.restating import categories_in, new_states
from promptgrove.datasets.shelf import move_labels
from promptgrove.datasets.sides import sides_for
from promptgrove.datasets.signatures import sign_rows
from promptgrove.datasets.states import BULK_ROWS, State, among, pages, states_at
from promptgrove.db.bulk import insert_columns
from promptgrove.db.database import Database
from promptgrove.db.files import keep_named_files
from promptgrove.db.tables.datasets import Dataset, DatasetRow, PastRow, Revision, Shape
from promptgrove.tabular.table import check_size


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
    states = new_states(database, session, before, dataset, changes)
    pairs = [(c.before, new) for c, new in zip(changes, states, strict=True) if new != c.before]
    if inputs_of(before) == inputs_of(dataset):
        corrected = [new for old, new in pairs if new.duplicate_key != old.duplicate_key]
        carry_readings(database, session, before, dataset, corrected)
    pairs.sort(key=lambda pair: pair[0].position)
    _replace(session, dataset, pairs)
    move_labels(session, before, dataset, pairs)
    added = _append(session, dataset, draft)
    if not dataset.live_count:
        raise InputError("A dataset needs at least one row. To be rid of it, delete the dataset.")
    sign_rows(session, dataset, [*(new for _, new in pairs), *added])
    keep_named_files(session, dataset.id, (c for state in (*states, *added) for c in state.cells))
    store_existing_outputs(session, before, dataset, [*states, *added])

    kinds = draft.kinds(before.columns)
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
    others = [position for position in range(1, before.row_count + 1) if position not in taken]
    states = states_at(session, before, others).values()
    rows = relaid([state.cells for state in states], before.columns, draft.columns)
    for state, row in zip(states, rows, strict=True):
        yield Change(state, row, state.is_deleted)


def _replace(session: Session, dataset: Dataset, pairs: list[tuple[State, State]]) -> None:
    _keep_past(session, dataset, [old.position for old, new in pairs if old.cells != new.cells])
    same_cells = [old.position for old, new in pairs if old.cells == new.cells]
    _keep_past(session, dataset, same_cells, cells=literal([], JSON))  # the next state has them
    for start in range(0, len(pairs), BULK_ROWS):
        page = [new for _, new in pairs[start : start + BULK_ROWS]]
        columns = dict(zip(State._fields, zip(*page, strict=True), strict=True))
        columns["dataset_id"] = (dataset.id,) * len(page)
        columns["changed_in"] = (dataset.revision,) * len(page)
        insert_columns(session, DatasetRow, columns, replace_taken=True)
    dataset.deleted_count += sum(new.is_deleted - old.is_deleted for old, new in pairs)
    dataset.test_count += _tested(new for _, new in pairs) - _tested(old for old, _ in pairs)


def _keep_past(session: Session, dataset: Dataset, positions: list[int], **instead: Any) -> None:
    fields = {name: getattr(DatasetRow, name) for name in ("dataset_id", *State._fields)}
    fields |= instead | {"until": literal(dataset.revision)}
    own = select(*fields.values()).where(col(DatasetRow.dataset_id) == dataset.id)
    for page in pages(positions, BULK_ROWS):
        past = own.where(among(col(DatasetRow.position), page))
        session.connection().execute(insert(PastRow).from_select(list(fields), past))


def _tested(states: Iterable[State]) -> int:
    return sum(state.is_test and not state.is_deleted for state in states)


def _append(session: Session, dataset: Dataset, draft: Draft) -> list[State]:
    if not (rows := draft.added):
        return []
    keys = duplicate_keys(dataset.columns, rows, draft.roles)
    sides = [False] * len(rows) if draft.for_search else sides_for(session, dataset, rows, keys)
    facts = zip(sides, categories_in(dataset, rows), keys, rows, strict=True)
    states = [
        State(at, *own, False, None, False) for at, own in enumerate(facts, dataset.row_count + 1)
    ]
    for start in range(0, len(states), BULK_ROWS):
        page = states[start : start + BULK_ROWS]
        # The other fields have defaults.
        columns = dict(zip(State._fields[:5], zip(*page, strict=True), strict=False))
        insert_columns(session, DatasetRow, columns | {"dataset_id": (dataset.id,) * len(page)})
    dataset.row_count += len(rows)
    dataset.test_count += sum(sides)
    return states
