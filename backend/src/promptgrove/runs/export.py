"""The rows with their outputs, scores and labels, as a stream of bytes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isnan
from typing import Literal

from promptgrove.core.prompting.media import untagged
from promptgrove.datasets.rows import load_rows, pages
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.prompts import Version
from promptgrove.labels.export import (
    BESIDE_AN_OUTPUT,
    beside_an_output,
    label_columns,
    label_lines,
    with_their_texts,
)
from promptgrove.labels.service import labels_by_text
from promptgrove.prompts.service import version_name
from promptgrove.runs.results import Result, fates_of, load_results
from promptgrove.runs.sheet import Sheet
from promptgrove.tabular.writing import unique_names, write_csv, write_jsonl

ExportFormat = Literal["csv", "jsonl"]
Value = str | float | None

WRITERS = {"csv": write_csv, "jsonl": write_jsonl}


def export(sheet: Sheet, positions: Sequence[int], file_format: ExportFormat) -> Iterator[bytes]:
    return WRITERS[file_format](*exported_table(sheet, positions))


def exported_table(
    sheet: Sheet, positions: Sequence[int]
) -> tuple[list[str], Iterator[list[Value]]]:
    """The columns, and a line for each row or, where a version has repeats, for each repeat."""
    repeats = max((version.repeats for version in sheet.versions), default=1)
    added = ["repeat"] if repeats > 1 else []
    added += [name for version in sheet.versions for name in _headers(sheet, version)]
    added.append("other labels")  # on texts that the export does not show
    columns = [*sheet.dataset.columns, *unique_names(sheet.dataset.columns, added)]
    return columns, _lines(sheet, positions, repeats)


def export_labels(sheet: Sheet, file_format: ExportFormat) -> Iterator[bytes]:
    return WRITERS[file_format](label_columns(sheet.dataset), label_lines(sheet.db, sheet.dataset))


def _headers(sheet: Sheet, version: Version) -> list[str]:
    names = ["output", "score", "error", *BESIDE_AN_OUTPUT]
    names += [f"{scorer.name}{part}" for scorer in sheet.scorers for part in ("", " feedback")]
    prefix = f"{version_name(version)} " if len(sheet.versions) > 1 else ""
    return [f"{prefix}{name}" for name in names]


def _lines(sheet: Sheet, positions: Sequence[int], repeats: int) -> Iterator[list[Value]]:
    blank = [None] * len(_headers(sheet, sheet.versions[0])) if sheet.versions else []
    for page in pages(positions):
        with sheet.db.read() as session:
            rows = load_rows(session, sheet.dataset, page)
            labels = labels_by_text(session, sheet.dataset.id, page)
            results = [
                load_results(session, version.id, page, dataset=sheet.dataset)
                for version in sheet.versions
            ]
        shown = {(result.position, result.digest) for own in results for result in own.values()}
        scores = [_scores(sheet, own) for own in results]
        others: dict[int, list[Annotation]] = defaultdict(list)
        for text in labels:
            if text not in shown:
                others[text[0]] += labels[text]
        for row in rows:
            for repeat in range(repeats):
                line: list[Value] = [
                    *map(untagged, row.cells.values()),
                    *([repeat + 1] if repeats > 1 else []),
                ]
                for own, scored in zip(results, scores, strict=True):
                    if result := own.get((row.position, repeat)):
                        said = labels.get((row.position, result.digest), [])
                        line += _values(sheet, result, scored[result.id], said)
                    else:
                        line += blank
                yield [*line, with_their_texts(others.pop(row.position, []))]


def _scores(sheet: Sheet, results: dict[tuple[int, int], Result]) -> dict[int, float]:
    """By output. All at once is several times as fast as `Result.score` for each."""
    own = list(results.values())
    scores = fates_of([own], sheet.scorers).score[0].tolist()
    return dict(zip((result.id for result in own), scores, strict=True))


def _values(sheet: Sheet, result: Result, score: float, labels: list[Annotation]) -> list[Value]:
    values: list[Value] = [
        result.text,
        None if isnan(score) else score,
        result.first_error(sheet.scorers),
        *beside_an_output(labels),
    ]
    for scorer in sheet.scorers:
        graded = result.grades.get(scorer.version_id)
        values += [graded.value, graded.error or graded.feedback] if graded else [None, None]
    return values
