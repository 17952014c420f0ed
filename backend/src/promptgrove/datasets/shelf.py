"""A label judges an output for certain inputs. While its row has others, it waits on a shelf."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, true
from sqlmodel import Session, col, select

from promptgrove.datasets.marked_rows import inputs_of
from promptgrove.datasets.states import State, among, pages
from promptgrove.db.bulk import insert_new
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.datasets import Dataset, ShelvedLabel

Cells = Mapping[str, str]


def move_labels(
    session: Session, before: Dataset, dataset: Dataset, pairs: Sequence[tuple[State, State]]
) -> None:
    """Onto the shelf and off it, for these rows' old and new states."""
    labelled = _labelled(session, dataset.id, [old.position for old, _ in pairs])
    inputs = inputs_of(before)
    kept = [name for name in inputs if name in dataset.columns]
    leaving, arriving = {}, {}
    for old, new in (pair for pair in pairs if pair[0].position in labelled):
        marks = old.edits or {}, new.edits or {}
        if old.is_deleted != new.is_deleted or any(
            marks[0].get(n) != marks[1].get(n) for n in kept
        ):
            was = old.named(before.columns)
            leaving[old.position] = {name: was[name] for name in inputs}
            if not new.is_deleted:
                arriving[new.position] = new.named(dataset.columns)
    _shelve_labels(session, before, leaving)
    _return_labels(session, dataset, arriving)


def _labelled(session: Session, dataset_id: int, positions: list[int]) -> set[int]:
    """The rows from the first of these to the last that have a label, on the shelf or off it."""
    span = min(positions, default=1), max(positions, default=0)
    columns = col(Annotation.position), col(ShelvedLabel.position)
    queries = (
        select(at).filter_by(dataset_id=dataset_id).where(at.between(*span)) for at in columns
    )
    return {position for query in queries for position in session.exec(query).all()}


def _shelve_labels(session: Session, dataset: Dataset, inputs: Mapping[int, Cells]) -> None:
    """`inputs` gives, by position, the input cells that the rows had."""
    for page in pages(inputs):
        query = select(Annotation).filter_by(dataset_id=dataset.id)
        for label in session.exec(query.where(among(col(Annotation.position), page))).all():
            if label.author != dataset.roles["label"]:  # those are read from the cells again
                session.add(
                    ShelvedLabel(
                        dataset_id=dataset.id,
                        position=label.position,
                        inputs=dict(inputs[label.position]),
                        label=label.model_dump(mode="json"),
                    )
                )
            session.delete(label)
    session.flush()


def _return_labels(session: Session, dataset: Dataset, rows: Mapping[int, Cells]) -> None:
    """To those of these rows that have their inputs again."""
    for shelved in _on_shelf(session, dataset.id, rows)[::-1]:
        cells = rows[shelved.position]
        if all(cells.get(name, text) == text for name, text in shelved.inputs.items()):
            values = Annotation.model_validate(shelved.label).model_dump()
            session.connection().execute(insert_new(session, Annotation).values(values))
            session.delete(shelved)


def shelved_labels(
    session: Session, dataset_id: int, positions: Collection[int] | None = None
) -> list[tuple[Annotation, Cells]]:
    """Each with the inputs that it was given for."""
    found = _on_shelf(session, dataset_id, positions)
    return [(Annotation.model_validate(each.label), each.inputs) for each in found]


def _on_shelf(
    session: Session, dataset_id: int, positions: Collection[int] | None
) -> list[ShelvedLabel]:
    query = select(ShelvedLabel).filter_by(dataset_id=dataset_id).order_by(col(ShelvedLabel.id))
    parts: list[ColumnElement[bool]] = [true()]
    if positions is not None:
        parts = [among(col(ShelvedLabel.position), page) for page in pages(positions)]
    return [each for part in parts for each in session.exec(query.where(part))]
