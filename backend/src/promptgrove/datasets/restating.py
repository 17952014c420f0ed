"""All that follows for stored rows from their new cells: keys, marks of edits, and sides.

It goes a column at a time, since a changed file most often changes one column in many rows.
"""

from collections.abc import Sequence
from itertools import compress, count
from operator import itemgetter, ne

from sqlalchemy import select
from sqlmodel import Session, col

from promptgrove.core.data.edit_marks import Edits, after_changes
from promptgrove.core.data.roles import Roles
from promptgrove.core.data.splits import duplicate_keys
from promptgrove.core.prompting.media import untagged
from promptgrove.datasets.drafts import Change, relaid
from promptgrove.datasets.marked_rows import inputs_of
from promptgrove.datasets.sides import sides_after
from promptgrove.datasets.states import BULK_ROWS, State, among, pages
from promptgrove.db.arrays import ids_found
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output

CATEGORY_CHARACTERS = 200  # categories are indexed, and PostgreSQL limits an index entry's size


def new_states(
    database: Database, session: Session, before: Dataset, dataset: Dataset, changes: list[Change]
) -> list[State]:
    if not changes:
        return []
    olds, rows, deleted, chosen_sides = (list(map(itemgetter(n), changes)) for n in range(4))
    edits, differing = _marked(before.columns, dataset.columns, olds, rows)
    positions, keys = [old.position for old in olds], [old.duplicate_key for old in olds]
    rekeyed: Sequence[int] = range(len(rows))
    if (inputs := inputs_of(dataset)) == inputs_of(before):
        rekeyed = list(set().union(*(differing[name] for name in inputs)))
    roles = Roles.model_validate(dataset.roles)
    new_keys = duplicate_keys(dataset.columns, map(rows.__getitem__, rekeyed), roles)
    for index, key in zip(rekeyed, new_keys, strict=True):
        keys[index] = key

    # Only what a verdict rests on counts as edited after its outputs were seen.
    judged = set(before.columns) & set(dataset.columns) - {roles.category, roles.split, roles.label}
    stands_edited = [
        is_deleted or not judged.isdisjoint(own or ())
        for is_deleted, own in zip(deleted, edits, strict=True)
    ]
    weighty = set(compress(count(), map(bool.__gt__, deleted, (old.is_deleted for old in olds))))
    weighty.update(*(differing[name] for name in judged))
    newly = [positions[i] for i in sorted(weighty) if stands_edited[i] and not olds[i].edited_late]
    ran = _with_outputs(database, dataset, newly)
    late = [
        stands and (old.edited_late or old.position in ran)
        for stands, old in zip(stands_edited, olds, strict=True)
    ]
    sides = [
        old.is_test if side is None else side for old, side in zip(olds, chosen_sides, strict=True)
    ]
    fields = positions, sides, categories_in(dataset, rows), keys, rows, deleted, edits, late
    states = list(map(State._make, zip(*fields, strict=True)))
    moved = sides_after(database, session, before, dataset, olds, states)
    for index in compress(count(), map(ne, sides, moved)):
        states[index] = states[index]._replace(is_test=moved[index])
    return states


def categories_in(dataset: Dataset, rows: list[list[str]]) -> list[str | None]:
    if (column := dataset.roles["category"]) is None:
        return [None] * len(rows)
    cells = list(map(itemgetter(dataset.columns.index(column)), rows))
    names = {cell: untagged(cell).strip()[:CATEGORY_CHARACTERS] or None for cell in set(cells)}
    return [names[cell] for cell in cells]


def _marked(
    old_columns: list[str], columns: list[str], olds: list[State], rows: list[list[str]]
) -> tuple[list[Edits | None], dict[str, list[int]]]:
    """Each row's marks, and by column the indexes of the rows that differ in it."""
    names = list(dict.fromkeys([*columns, *old_columns]))
    was, now = relaid([old.cells for old in olds], old_columns, names), relaid(rows, columns, names)
    edits, differing = [old.edits for old in olds], {}
    for place, name in enumerate(names):
        before, after = (list(map(itemgetter(place), own)) for own in (was, now))
        differing[name] = found = list(compress(count(), map(ne, before, after)))
        changed = after_changes(name, ((edits[i], before[i], after[i]) for i in found))
        for index, marks in zip(found, changed, strict=True):
            edits[index] = marks or None
    return edits, differing


def _with_outputs(database: Database, dataset: Dataset, positions: list[int]) -> set[int]:
    versions = select(col(Version.id)).filter_by(dataset_id=dataset.id)
    query = select(col(Output.position)).where(col(Output.version_id).in_(versions))
    parts = (among(col(Output.position), page) for page in pages(positions, BULK_ROWS))
    return {at for part in parts for at in ids_found(database, query.where(part)).tolist()}
