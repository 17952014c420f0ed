"""Deleting a trace's or a user's calls, and all that datasets have made of them."""

from collections import defaultdict

import numpy as np
from sqlalchemy import delete
from sqlmodel import Session, col, select

from promptgrove.core.errors import ConflictError
from promptgrove.datasets.erasing import erase_existing_outputs, erase_quotations, erase_rows
from promptgrove.datasets.states import pages
from promptgrove.db.database import Database, explained_errors, require
from promptgrove.db.tables.datasets import Dataset, Revision
from promptgrove.db.tables.production import (
    CallInDataset,
    Feedback,
    ProductionCall,
    ProductionEvent,
    TraceUser,
)
from promptgrove.db.tables.prompts import Version
from promptgrove.jobs.service import active_jobs
from promptgrove.production.labelling import label_rows_afresh
from promptgrove.production.rows import NOTE
from promptgrove.production.schemas import Deleted
from promptgrove.prompts.service import version_name
from promptgrove.verdicts.held_rows import held_rows

Outputs = dict[int, set[str]]  # of some calls, by the position of their row


def delete_trace(database: Database, trace_id: str) -> Deleted:
    return _delete(database, [trace_id])


def delete_user(database: Database, user: str) -> Deleted:
    with database.read() as session:
        traces = session.exec(select(TraceUser.trace_id).filter_by(user_id=user)).all()
    return _delete(database, list(traces))


def _delete(database: Database, traces: list[str]) -> Deleted:
    deleted, notes = Deleted(calls=0, rows=0, prompts_left=[]), list[str]()
    linked: defaultdict[int, Outputs] = defaultdict(lambda: defaultdict(set))
    made = select(CallInDataset.dataset_id, CallInDataset.position, ProductionCall.output)
    with database.write() as session:
        run = session.connection().execute
        for page in pages(traces):
            is_own = col(ProductionCall.trace_id).in_(page)
            for dataset_id, position, output in session.exec(
                made.join(ProductionCall).where(is_own)
            ):
                linked[dataset_id][position].add(output or "")
            notes += session.exec(select(Feedback.note).where(col(Feedback.trace_id).in_(page)))
            deleted.calls += run(delete(ProductionCall).where(is_own)).rowcount
            for table in (ProductionEvent, Feedback, TraceUser):
                run(delete(table).where(col(table.trace_id).in_(page)))
        for dataset_id, outputs in sorted(linked.items()):
            dataset = require(session, Dataset, dataset_id, lock=True)
            rows, prompts = _take_out(database, session, dataset, outputs, notes)
            deleted.rows += rows
            deleted.prompts_left += prompts
    if linked:  # other connections wrote those texts, and left copies in free pages
        database.scrub()
    elif database.is_sqlite:  # its log still holds the texts
        with explained_errors(), database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return deleted


def _take_out(
    database: Database, session: Session, dataset: Dataset, gone: Outputs, notes: list[str]
) -> tuple[int, list[str]]:
    """A row stays if the dataset had it before, or if another call has the same inputs."""
    if running := active_jobs(session, dataset.id):
        raise ConflictError(
            f'The job "{running[0].title}" is using rows that were made from these calls. Stop it, '
            "or wait for it to end."
        )
    left = _outputs_left(session, dataset, list(gone))
    own = [at for at in gone if at not in left and _came_from_production(session, dataset, at)]
    prompts = _prompts_holding(database, session, dataset, own)
    replaced = {
        at: dict.fromkeys(lost, max(left.get(at, {""})))
        for at, outputs in gone.items()
        if at not in own and (lost := outputs - left.get(at, set()) - {""})
    }
    texts = {*notes, *(text for lost in replaced.values() for text in lost)}
    if own:
        texts |= erase_rows(database, session, dataset, own)
    if replaced:
        erase_existing_outputs(database, session, dataset, replaced)
    label_rows_afresh(session, dataset, list(gone))
    erase_quotations(session, dataset, texts)
    return len(own), prompts


def _outputs_left(session: Session, dataset: Dataset, positions: list[int]) -> Outputs:
    query = select(CallInDataset.position, ProductionCall.output).join(ProductionCall)
    left: Outputs = {}
    for page in pages(positions):
        own = query.where(CallInDataset.dataset_id == dataset.id)
        for position, output in session.exec(own.where(col(CallInDataset.position).in_(page))):
            left.setdefault(position, set()).add(output or "")
    return left


def _came_from_production(session: Session, dataset: Dataset, position: int) -> bool:
    since = select(Revision.note).filter_by(dataset_id=dataset.id)
    since = since.where(Revision.row_count >= position).order_by(col(Revision.number))
    return session.exec(since.limit(1)).first() == NOTE


def _prompts_holding(
    database: Database, session: Session, dataset: Dataset, positions: list[int]
) -> list[str]:
    """A version never changes, and an application may be using it."""
    versions = session.exec(select(Version).filter_by(dataset_id=dataset.id)) if positions else ()
    return [
        f'"{dataset.name}", {version_name(version)}'
        + ("" if version.number else f" of run {version.optimization_id}")
        for version in versions
        for held in [held_rows(database, dataset.id, dataset.revision, version.id)]
        if np.isin(held.indexes + 1, positions).any()
    ]
