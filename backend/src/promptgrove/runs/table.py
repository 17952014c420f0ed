"""A page of the table, and one row in full."""

import math
from collections.abc import Collection
from contextlib import suppress

from sqlmodel import Session, col, select

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.chat import Message
from promptgrove.datasets.rows import Row, load_rows
from promptgrove.datasets.shelf import shelved_labels
from promptgrove.db.tables.evaluators import EvaluatorVersion
from promptgrove.db.tables.prompts import Version
from promptgrove.jobs.service import active_jobs
from promptgrove.labels.schemas import LabelWithText
from promptgrove.labels.service import labels_by_text
from promptgrove.prompts.checks import template_for
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.cells import CellReader
from promptgrove.runs.filters import matching_rows
from promptgrove.runs.job import KIND, RunParams
from promptgrove.runs.results import Result, load_results
from promptgrove.runs.schemas import (
    OutputDetail,
    RowDetail,
    TableCell,
    TablePage,
    TableQuery,
    TableRow,
    VersionDetail,
)
from promptgrove.runs.sheet import Sheet
from promptgrove.runs.subjects import messages_shown

PARTIAL_SECONDS = 0.2


def table_page(sheet: Sheet, query: TableQuery) -> TablePage:
    matching, searched = matching_rows(sheet, query, PARTIAL_SECONDS if query.partial else math.inf)
    positions = (matching[query.offset : query.offset + query.limit] + 1).tolist()
    size = query.characters
    with sheet.db.read() as session:
        runs = _active_runs(session, sheet)
        reader = _reader(session, sheet, positions)
        rows = load_rows(session, sheet.dataset, positions)
        results = {
            v.id: load_results(session, v.id, positions, size + 1, dataset=sheet.dataset)
            for v in sheet.versions
        }

    def cell(version: Version, position: int) -> TableCell:
        repeats = [results[version.id].get((position, n)) for n in range(version.repeats)]
        if _is_running(runs, version.id, position, repeats[0]):
            return TableCell(status="running")
        if repeats[0] is None:
            return TableCell(status="not_run")
        tally = reader.tally(repeats) if len(repeats) > 1 else None
        return TableCell(**vars(reader.cell(repeats[0], size)), tally=tally)

    return TablePage(
        total=len(matching),
        searched=searched,
        rows=[
            TableRow(
                position=row.position,
                is_test=row.is_test,
                category=row.category,
                is_deleted=row.is_deleted,
                edited=_edited(row),
                cells={
                    column: text if len(text) <= size else f"{text[:size]}…"
                    for column, text in row.cells.items()
                },
                outputs=[cell(version, row.position) for version in sheet.versions],
            )
            for row in rows
        ],
    )


def row_detail(sheet: Sheet, position: int) -> RowDetail:
    with sheet.db.read() as session:
        (row,) = load_rows(session, sheet.dataset, [position])
        runs = _active_runs(session, sheet)
        reader = _reader(session, sheet, [position])
        shelved = shelved_labels(session, sheet.dataset.id, [position])
        results = {
            v.id: load_results(session, v.id, [position], dataset=sheet.dataset)
            for v in sheet.versions
        }

    def output(version_id: int, repeat: int) -> OutputDetail:
        result = results[version_id].get((position, repeat))
        if _is_running(runs, version_id, position, result):
            return OutputDetail(status="running", repeat=repeat)
        return reader.detail(result) if result else OutputDetail(status="not_run", repeat=repeat)

    def sent(version: Version) -> list[Message]:
        with suppress(InputError):  # it reads a column that has gone, or is now the answer
            template = template_for(sheet.dataset, prompt_of(version))
            return messages_shown(sheet.dataset, template, row.cells)
        return []

    shown = {(position, result.digest) for own in results.values() for result in own.values()}
    return RowDetail(
        position=position,
        is_test=row.is_test,
        category=row.category,
        cells=row.cells,
        is_deleted=row.is_deleted,
        edited=_edited(row),
        versions=[
            VersionDetail(
                version_id=v.id,
                messages=sent(v) if v.output_column is None else [],
                outputs=[output(v.id, repeat) for repeat in range(v.repeats)],
            )
            for v in sheet.versions
        ],
        other_labels=[
            LabelWithText.model_validate(label)
            for text, labels in reader.labels.items()
            if text not in shown
            for label in labels
        ]
        + [LabelWithText.model_validate(label) for label, _ in shelved],
    )


def _edited(row: Row) -> list[str]:
    return [column for column in row.cells if column in row.edits]


def _reader(session: Session, sheet: Sheet, positions: Collection[int]) -> CellReader:
    owners = select(EvaluatorVersion.id, EvaluatorVersion.evaluator_id).where(
        col(EvaluatorVersion.evaluator_id).in_([scorer.id for scorer in sheet.scorers])
    )
    labels = labels_by_text(session, sheet.dataset.id, positions)
    return CellReader(sheet.scorers, labels, dict(session.exec(owners).all()))


def _active_runs(session: Session, sheet: Sheet) -> list[RunParams]:
    jobs = active_jobs(session, sheet.dataset.id)
    return [
        RunParams.model_validate(job.params)
        for job in jobs
        if job.kind == KIND and job.revision == sheet.dataset.revision
    ]


def _is_running(runs: list[RunParams], version_id: int, position: int, now: Result | None) -> bool:
    """A failed call keeps its error on show while the run goes on."""
    return any(
        run.version_id == version_id
        and not run.score_only
        and (run.positions is None or position in run.positions)
        and (now is None or now.generation < run.generation)
        for run in runs
    )
