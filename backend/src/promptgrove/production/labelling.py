"""Users' feedback on calls, as labels on the rows that the calls became."""

from collections import defaultdict
from collections.abc import Collection

from sqlmodel import Session, col, select

from promptgrove.core.text.digests import text_digest
from promptgrove.datasets.states import among, pages, states_at
from promptgrove.db.database import require
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.base import now
from promptgrove.db.tables.datasets import Dataset, ShelvedLabel
from promptgrove.db.tables.production import CallInDataset, Feedback, ProductionCall
from promptgrove.labels.service import labels_on_rows
from promptgrove.labels.verdicts import heeded, verdict_of

AUTHOR = "End users"  # as one person, so that a crowd of them cannot outvote the team
MOST_NOTES = 5


def label_rows_of_trace(session: Session, trace_id: str) -> None:
    query = select(CallInDataset).join(ProductionCall).where(ProductionCall.trace_id == trace_id)
    linked = defaultdict(set)
    for link in session.exec(query):
        linked[link.dataset_id].add(link.position)
    for dataset_id, positions in sorted(linked.items()):
        _label_unchanged_rows(session, require(session, Dataset, dataset_id, lock=True), positions)


def label_rows_afresh(session: Session, dataset: Dataset, positions: Collection[int]) -> None:
    """From the feedback that is left, so that nothing stays of any other."""
    session.flush()
    for label in labels_on_rows(session, dataset.id, positions):
        if label.author == AUTHOR:
            session.delete(label)
    for page in pages(positions):
        own = select(ShelvedLabel).filter_by(dataset_id=dataset.id)
        for shelved in session.exec(own.where(among(col(ShelvedLabel.position), page))).all():
            if shelved.label["author"] == AUTHOR:
                session.delete(shelved)
    session.flush()
    _label_unchanged_rows(session, dataset, positions)


def _label_unchanged_rows(session: Session, dataset: Dataset, positions: Collection[int]) -> None:
    """A row that has since been deleted or given other inputs is not what the user spoke of."""
    inputs = set(dataset.roles["inputs"])
    unchanged = [
        position
        for position, state in states_at(session, dataset, positions, cells=False).items()
        if not state.is_deleted and inputs.isdisjoint(state.edits or ())
    ]
    label_rows(session, dataset.id, unchanged)


def label_rows(session: Session, dataset_id: int, positions: Collection[int]) -> int:
    """One label for each text that users spoke of. Gives the number of those labels."""
    query = (
        select(CallInDataset.position, ProductionCall.output, Feedback)
        .join(ProductionCall, col(ProductionCall.id) == CallInDataset.call_id)
        .join(Feedback, col(Feedback.trace_id) == ProductionCall.trace_id)
        .where(CallInDataset.dataset_id == dataset_id)
        .order_by(col(Feedback.received).desc())
    )
    votes: dict[tuple[int, str], dict[str, Annotation]] = defaultdict(dict)
    parts = (query.where(among(col(CallInDataset.position), page)) for page in pages(positions))
    for position, output, said in (found for part in parts for found in session.exec(part)):
        if output and output.strip():
            votes[position, output][said.trace_id] = Annotation(
                **said.model_dump(include={"thumb", "note"})
            )
    stored = {
        (label.position, label.digest): label
        for label in labels_on_rows(session, dataset_id, positions)
        if label.author == AUTHOR
    }
    count = 0
    for (position, output), by_trace in votes.items():
        own, digest = list(by_trace.values()), text_digest(output)
        notes = list(dict.fromkeys(vote.note for vote in heeded(own) if vote.note))
        thumb, note = verdict_of(own), "\n".join(notes[:MOST_NOTES])
        label = stored.get((position, digest))
        if not (thumb or note):
            if label:
                session.delete(label)
            continue
        count += 1
        label = label or Annotation(
            dataset_id=dataset_id,
            position=position,
            digest=digest,
            author=AUTHOR,
            output_text=output,
            thumb=None,
            note="",
        )
        if (label.thumb, label.note) != (thumb, note):
            label.thumb, label.note, label.updated_at = thumb, note, now()
            session.add(label)
    return count
