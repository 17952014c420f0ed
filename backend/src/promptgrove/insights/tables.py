"""A breakdown as tables, for the terminal and for notebooks."""

from promptgrove.core.text.formats import percent
from promptgrove.core.text.tables import Table
from promptgrove.insights.schemas import Confusion, VersionBreakdown

WIDEST_MATRIX = 12  # labels
BRIEFLY = 5  # lines of each list, in the summary of an evaluation
MISSES = {"wrong_form": "Form", "off_list": "Off list", "no_answer": "None"}


def tables_of(found: VersionBreakdown, *, briefly: bool = False) -> list[Table]:
    """Briefly, it leaves out the fields, which an evaluation's summary lists already."""
    if briefly and not found.failures:
        return []
    most = BRIEFLY if briefly else None
    parts = [
        [f"{part.name} ({part.evaluator})", percent(part.score), f"{part.short:,}"]
        for part in found.parts
        if part.short and not (briefly and part.is_field)
    ]
    categories = [
        [own.name, percent(own.score), f"{own.failures:,}", f"{own.rows:,}"]
        for own in found.categories
        if len(found.categories) > 1
    ]
    tables = [
        *(_of_labels(found.confusion, briefly) if found.confusion else ()),
        Table("", ["Weakest part", "Score", "Rows short"], parts[:most]),
        Table("", ["Weakest category", "Score", "Failures", "Rows"], categories[:most]),
    ]
    return [table for table in tables if table.rows]


def _of_labels(confusion: Confusion, briefly: bool) -> tuple[Table, Table]:
    labels, is_wide = confusion.labels, len(confusion.labels) > WIDEST_MATRIX
    if briefly and is_wide:
        labels = sorted(labels, key=lambda own: own.right - own.expected)[:BRIEFLY]
    lines = [[o.label, percent(o.precision), percent(o.recall), f"{o.expected:,}"] for o in labels]
    rates = Table("", ["Label", "Precision", "Recall", "Outputs"], lines)
    if briefly or is_wide:
        mistakes = confusion.mistakes[: BRIEFLY if briefly else None]
        lines = [[own.expected, own.answered, f"{own.outputs:,}"] for own in mistakes]
        return rates, Table("", ["Expected", "Answered", "Outputs"], lines)
    misses = [miss for miss in MISSES if any(getattr(own, miss) for own in labels)]
    lines = [
        [f"{number} {own.label}"]
        + [f"{cell:,}" if cell else "." for cell in (*line, *(getattr(own, m) for m in misses))]
        for number, (own, line) in enumerate(zip(labels, confusion.matrix, strict=True), 1)
    ]
    columns = [*map(str, range(1, len(labels) + 1)), *(MISSES[miss] for miss in misses)]
    return rates, Table("", ["Expected, and answered", *columns], lines)
