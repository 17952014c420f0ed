"""What a file would change in a dataset. Nothing is stored here.

Three forms of a row meet: the file's, the stored one, and the one that the file had last time. A
cell takes the file's text only if the file has changed it, so an edit by hand outlives the file.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import count

from sqlalchemy import Text, cast, select
from sqlmodel import Session, col

from promptgrove.core.data.row_matching import Matching
from promptgrove.datasets.changes.by_hand import file_rows
from promptgrove.datasets.changes.matching import match_rows
from promptgrove.datasets.changes.schemas import Conflict, Keep
from promptgrove.datasets.drafts import Cells, Change, Draft, relaid
from promptgrove.datasets.states import State, is_live, states_at
from promptgrove.db.database import to_json
from promptgrove.db.tables.datasets import Dataset, DatasetRow


@dataclass
class Merge:
    draft: Draft
    order: list[int] = field(default_factory=list)  # the position of each of the file's rows
    apart: dict[int, Cells | None] = field(default_factory=dict)  # as `file_rows` will be
    was_apart: list[int] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    same: int = 0
    absent: int = 0


def merge_file(
    session: Session,
    dataset: Dataset,
    draft: Draft,
    columns: list[str],
    rows: list[list[str]],
    *,
    remove_absent: bool,
    keep: Keep = "merge",
) -> Merge:
    """`draft` has the shape to come, and is filled in. `columns` are the file's, all among its."""
    in_file = file_rows(session, dataset.id)
    same = _unchanged(session, dataset, rows, in_file) if columns == dataset.columns else {}
    others = sorted(set(range(1, dataset.row_count + 1)).difference(same.values()))
    states = states_at(session, dataset, others)
    merge = Merge(draft, was_apart=list(in_file), same=len(same))
    matching = Matching([], [], rows, dict(same))
    found = match_rows(matching, dataset, draft, states, in_file, columns, is_whole=remove_absent)
    if keep == "file":
        in_file = {}
    new = [index for index in range(len(rows)) if index not in found]
    draft.added += relaid([rows[index] for index in new], columns, draft.columns)
    places = found | dict(zip(new, count(dataset.row_count + 1)))
    merge.order = [places[index] for index in range(len(rows))]
    plain: list[tuple[State, list[str]]] = []
    for index in sorted(found.keys() - same.keys()):
        state = states[found[index]]
        if state.is_deleted or state.position in in_file:
            cells = dict(zip(columns, rows[index], strict=True))
            _merge_row(merge, dataset, state, cells, in_file, keep)
        else:
            plain.append((state, rows[index]))
    _take_rows(merge, dataset, columns, plain)
    draft.changes.sort(key=lambda change: change.before.position)
    for position in sorted(states.keys() - found.values()):
        _absent_row(merge, dataset, states[position], in_file, keep, remove=remove_absent)
    return merge


def _unchanged(
    session: Session, dataset: Dataset, rows: list[list[str]], edited: Container[int]
) -> dict[int, int]:
    """By index in the file, the row with the very same cells. Most are, so none is parsed."""
    position = col(DatasetRow.position)
    query = select(position, cast(DatasetRow.cells, Text)).where(
        col(DatasetRow.dataset_id) == dataset.id, is_live(dataset)
    )
    waiting = defaultdict(list)
    # The driver's own tuples, as wrapping them would take longer than reading them.
    stored = session.connection().execute(query.order_by(position.desc())).cursor.fetchall()
    for at, text in stored:
        if at not in edited and at <= dataset.row_count:
            waiting[text].append(at)
    texts = enumerate(map(to_json, rows))
    return {index: twins.pop() for index, text in texts if (twins := waiting.get(text))}


def _take_rows(
    merge: Merge, dataset: Dataset, columns: list[str], pairs: list[tuple[State, list[str]]]
) -> None:
    """Rows that nobody has edited take the file's cells, and keep those that it lacks."""
    draft = merge.draft
    ours = relaid([state.cells for state, _ in pairs], dataset.columns, draft.columns)
    theirs = [row for _, row in pairs]
    if lacking := [name for name in draft.columns if name not in columns]:
        theirs = list(map(list.__add__, theirs, relaid(ours, draft.columns, lacking)))
    rows = zip(pairs, ours, relaid(theirs, [*columns, *lacking], draft.columns), strict=True)
    changes = [Change(state, new) for (state, _), old, new in rows if new != old]
    draft.changes += changes
    merge.same += len(pairs) - len(changes)


def _merge_row(
    merge: Merge,
    dataset: Dataset,
    state: State,
    theirs: Cells,
    in_file: dict[int, Cells | None],
    keep: Keep,
) -> None:
    stored, position = state.named(dataset.columns), state.position
    ours = {name: stored.get(name, "") for name in merge.draft.columns}
    base = in_file.get(position, ours)
    cells, is_deleted = ours | theirs, state.is_deleted and bool(in_file.get(position))
    for name, text in theirs.items():
        was = base.get(name, "") if base and name in stored else ""
        if ours[name] in (was, text):
            continue
        if text != was:
            merge.conflicts.append(
                Conflict(position=position, column=name, edit=ours[name], file=text)
            )
        if text == was or keep == "edits":
            cells[name] = ours[name]
    held = {name: (base or ours).get(name, "") for name in ours} | theirs
    if is_deleted or cells != held:
        merge.apart[position] = held
    if (cells, is_deleted) != (ours, state.is_deleted):
        merge.draft.change(state, cells, is_deleted)
    elif not is_deleted:
        merge.same += 1


def _absent_row(
    merge: Merge,
    dataset: Dataset,
    state: State,
    in_file: dict[int, Cells | None],
    keep: Keep,
    *,
    remove: bool,
) -> None:
    position, cells = state.position, state.named(dataset.columns)
    if not remove:
        merge.absent += not state.is_deleted
        if position in in_file:
            merge.apart[position] = in_file[position]
    elif not state.is_deleted:
        base = in_file.get(position, cells)
        if base is not None and position in in_file:
            edited = " · ".join(text for name, text in cells.items() if text != base.get(name, ""))
            merge.conflicts.append(Conflict(position=position, column=None, edit=edited, file=None))
        if base is None or (position in in_file and keep == "edits"):
            merge.absent += 1
            merge.apart[position] = None
        else:
            merge.draft.change(state, cells, is_deleted=True)
