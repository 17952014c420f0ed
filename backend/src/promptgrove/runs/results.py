"""One output with its scores: how it is written, and read back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from math import isnan, nan
from operator import attrgetter
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, exists, func, null, select, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col

from promptgrove.core.prompting.chat import Message
from promptgrove.core.scoring.grades import DimensionGrade
from promptgrove.datasets.bases import edits_of, version_reads
from promptgrove.datasets.rows import among, pages
from promptgrove.db.bulk import insert_columns, insert_many
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.db.tables.results import Output, Score
from promptgrove.evaluators.graded import Graded, stored_values
from promptgrove.evaluators.reads import stored_reads
from promptgrove.evaluators.schemas import Scorer
from promptgrove.verdicts.fates import NOTHING_TO_SCORE, Fates, is_finished, weighted_mark


@dataclass(slots=True)
class Result:
    version_id: int
    position: int
    repeat: int
    generation: int
    status: int
    digest: int
    text: str
    reasoning: str = ""
    error: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    latency: float | None = None
    trace: str | None = None
    chat: list[Message] | None = None  # of a conversation, whose transcript is the text
    replayed: bool = False  # its reply had been paid for before
    basis: int = 0  # of the row that it was written for
    id: int = 0  # known once it is written
    grades: dict[int, Graded] = field(default_factory=dict)  # by evaluator version

    def score_by(self, scorer: Scorer) -> float | None:
        graded = self.grades.get(scorer.version_id)
        return graded.score if graded else None

    def mark_by(self, scorer: Scorer) -> float:
        graded = self.grades.get(scorer.version_id)
        if graded is None or graded.error is not None:
            return nan
        return NOTHING_TO_SCORE if graded.score is None else graded.score

    def score(self, scorers: Sequence[Scorer]) -> float | None:
        """The weighted score, which is 0 for a failure that the prompt can have caused."""
        weights, marks = [s.weight for s in scorers], [self.mark_by(s) for s in scorers]
        mark = float(weighted_mark(self.status, weights, marks))
        return None if isnan(mark) or mark == NOTHING_TO_SCORE else mark

    def is_finished(self, scorers: Sequence[Scorer]) -> bool:
        return bool(is_finished(self.status, [self.mark_by(scorer) for scorer in scorers]))

    def first_error(self, scorers: Sequence[Scorer]) -> str | None:
        if self.error:
            return self.error
        for scorer in scorers:
            if (graded := self.grades.get(scorer.version_id)) and graded.error:
                return f"{scorer.name}: {graded.error}"
        return None


OUTPUT_FIELDS = [part.name for part in fields(Result) if part.name not in ("id", "grades")]
GRADE_FIELDS = [part.name for part in fields(Graded)]

# A new output, or with an evaluator version's id, a new score of that output.
Write = tuple[Result, int | None]


def fates_of(rows: Sequence[Sequence[Result]], scorers: Sequence[Scorer]) -> Fates:
    """From each row's results, one for each repeat."""
    status = np.array([[result.status for result in row] for row in rows], np.int64)
    digest = np.array([[result.digest for result in row] for row in rows], np.int64)
    marks = [np.array([[result.mark_by(s) for result in row] for row in rows]) for s in scorers]
    return Fates(status, digest, weighted_mark(status, [s.weight for s in scorers], marks))


def is_current_output(*, of_its_basis: bool = False) -> ColumnElement[bool]:
    """The newest for its row. Whether it still fits that row is for `lapsed_outputs` to say."""
    newer = aliased(Output)
    return ~exists().where(
        col(newer.version_id) == Output.version_id,
        col(newer.position) == Output.position,
        col(newer.repeat) == Output.repeat,
        col(newer.id) > Output.id,
        *([col(newer.basis) == Output.basis] if of_its_basis else []),
    )


def store_results(session: Session, writes: list[Write]) -> None:
    connection = session.connection()
    for version_id in sorted({result.version_id for result, _ in writes}):
        connection.execute(
            update(Version)
            .where(col(Version.id) == version_id)
            .values(results_revision=Version.results_revision + 1)
        )
    if outputs := [result for result, scored_by in writes if scored_by is None]:
        values = zip(*map(attrgetter(*OUTPUT_FIELDS), outputs), strict=True)
        columns = dict(zip(OUTPUT_FIELDS, values, strict=True))
        ids = insert_columns(session, Output, columns, returning="id")
        # Ids rise in the order of insertion, which asking SQLite to sort would do row by row.
        for result, output_id in zip(outputs, sorted(ids), strict=True):
            result.id = output_id
    scores = [
        {"output_id": result.id, "version_id": result.version_id, "evaluator_version_id": scored_by}
        | stored_values(result.grades[scored_by])
        for result, scored_by in writes
        if scored_by is not None
    ]
    insert_many(session, Score, scores)


def load_results(
    session: Session,
    version_id: int,
    positions: Collection[int],
    characters: int | None = None,
    *,
    dataset: Dataset | None = None,
) -> dict[tuple[int, int], Result]:
    """By position and repeat, those that fit the rows of `dataset`, or by default the present ones.

    `characters` shortens texts, and omits chats.
    """
    version = require(session, Version, version_id)
    dataset = dataset or require(session, Dataset, version.dataset_id)
    reads = version_reads(dataset, version)

    def columns(table: type, names: Sequence[str]) -> list[Any]:
        long = ("text", "reasoning", "feedback", "raw_reply", "trace") if characters else ()
        whole = [getattr(table, name) for name in names]
        cut = [func.substr(c, 1, characters) if c.key in long else c for c in whole]
        return [null() if characters and c.key == "chat" else c for c in cut]

    outputs = select(*columns(Output, (*OUTPUT_FIELDS, "id"))).order_by(col(Output.id))
    scores = select(
        col(Score.output_id), col(Score.evaluator_version_id), *columns(Score, GRADE_FIELDS)
    ).join(Output)
    connection = session.connection()
    by_id: dict[int, Result] = {}
    for page in pages(positions):
        wanted = (col(Output.version_id) == version_id) & among(col(Output.position), page)
        edits = edits_of(session, dataset, page)
        written = (Result(*row) for row in connection.execute(outputs.where(wanted)).all())
        by_id |= {r.id: r for r in written if r.basis == reads.basis(edits[r.position])}
        found = connection.execute(scores.where(wanted).order_by(col(Score.id))).all()
        read_by = stored_reads(session, dataset, {score[1] for score in found})
        for output_id, scored_by, *values, dimensions in found:
            if result := by_id.get(output_id):  # or it has lapsed, or came between the two queries
                graded = _loaded(values, dimensions, characters)
                if graded.basis == read_by[scored_by].basis(edits[result.position]):
                    result.grades[scored_by] = graded
    return {(result.position, result.repeat): result for result in by_id.values()}


def _loaded(
    values: list[Any], dimensions: list[dict[str, Any]] | None, characters: int | None
) -> Graded:
    if dimensions:
        parts = [part | {"reason": part["reason"][:characters]} for part in dimensions]
        values.append(tuple(DimensionGrade(**part) for part in parts))
    return Graded(*values)
