"""Which rows a verdict may use: those that nothing had read when the newer version was saved.

Whatever is saved after a row was read may have been fitted to it, by a search or by someone who
pasted a search's text. So no version carries a mark. Texts are looked at only for the rows that
they hold, since a person or another data folder may have put those there.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Literal

import numpy as np
from sqlalchemy import ColumnElement, true
from sqlmodel import col, func, select

from promptgrove.core.data.row_marks import Marks, marks_of
from promptgrove.datasets.marked_rows import earlier_forms, inputs_of, mark_rows, marked_rows
from promptgrove.datasets.row_arrays import test_flags
from promptgrove.db.arrays import Flags
from promptgrove.db.database import Database
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.evaluators import EvaluatorVersion
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.seen import Reading
from promptgrove.evaluators.schemas import Scorer, judge_model
from promptgrove.verdicts.held_rows import held_rows

Reader = Literal["search", "assistant", "generation", "judge"]

ALL_ROWS_SEEN = (
    "A search or the assistant had read every row when the newer of these versions was saved, or a "
    "prompt holds it as an example, so it may be fitted to them. Add new rows to compare them on."
)


def unseen_rows(database: Database, dataset: Dataset, versions: Iterable[Version]) -> Flags:
    """By index, the rows that nothing had read when the newest of these versions was saved."""
    ids = {version.id for version in versions}
    is_unseen = _unread(database, dataset, col(Reading.last_version_id) < max(ids))
    held = [held_rows(database, dataset.id, dataset.revision, each) for each in ids]
    examples = Counter(index for own in held if own.by_a_search for index in own.indexes.tolist())
    # Examples that no search here has read come from one elsewhere, which read the search side.
    # If both versions have them, it favours neither.
    if any(is_unseen[index] for index, holders in examples.items() if holders == 1):
        is_unseen &= test_flags(database, dataset)
    for own in held:
        is_unseen[own.indexes] = False
    return is_unseen


def unread_rows(database: Database, dataset: Dataset) -> Flags:
    """Those on which a version that is saved now could be judged."""
    return _unread(database, dataset, true())


def unseen_by(database: Database, dataset: Dataset, scorer: Scorer | None = None) -> Flags:
    """The rows whose labels had shaped no judge when this one was saved, or by default now.

    A search for a prompt teaches a judge nothing, so the rows that it read still measure one.
    """
    by_judges = col(Reading.reader) == "judge"
    if scorer and judge_model(scorer.definition) is None:  # nothing tunes a function
        return np.ones(dataset.row_count, bool)
    if scorer:
        by_judges &= col(Reading.last_evaluator_version_id) < scorer.version_id
    return _unread(database, dataset, by_judges)


def record_reading(
    database: Database,
    dataset: Dataset,
    positions: Iterable[int],
    reader: Reader,
    columns: Collection[str] = (),
) -> None:
    """Call this before a model is shown the rows. `columns` are those shown, if not the inputs."""
    wanted = sorted(set(positions))
    shown = set(columns) or set(inputs_of(dataset))
    for names in {frozenset(shown), frozenset(inputs_of(dataset))}:
        record_marks(database, mark_rows(database, dataset, wanted, names), reader)
    earlier = marks_of(inputs_of(dataset), earlier_forms(database, dataset, wanted))
    record_marks(database, earlier, reader)


def record_marks(database: Database, marks: Marks, reader: Reader) -> None:
    if not marks.keys:
        return
    with database.write() as session:
        # Only the first reading of a row matters, and a resumed job reads the same rows.
        earlier = session.exec(select(Reading.marks).filter_by(reader=reader))
        known = {key for old in earlier if old["columns"] == marks.columns for key in old["keys"]}
        if known.issuperset(marks.keys):
            return
        last_version, last_evaluator = (
            session.exec(select(func.max(table.id))).one() or 0
            for table in (Version, EvaluatorVersion)
        )
        session.add(
            Reading(
                reader=reader,
                last_version_id=last_version,
                last_evaluator_version_id=last_evaluator,
                marks=asdict(marks.without(known)),
            )
        )


def _unread(database: Database, dataset: Dataset, which: ColumnElement[bool]) -> Flags:
    with database.read() as session:
        readings = session.exec(select(Reading.id).where(which)).all()
    flags = np.ones(dataset.row_count, bool)
    for indexes in marked_rows(database, dataset, Reading, readings):
        flags[indexes] = False
    return flags
