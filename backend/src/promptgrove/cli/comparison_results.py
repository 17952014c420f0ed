"""A comparison's result, for people to read."""

from pathlib import Path

from promptgrove.cli.output import say, show_table
from promptgrove.cli.results import VERDICT_STYLES, show_notices, show_spend
from promptgrove.comparisons.reports import content
from promptgrove.comparisons.results import ComparisonView
from promptgrove.experiments.results import Compared


def show_compared(result: Compared, view: ComparisonView, report: Path | None) -> None:
    show_notices(result.notices)
    say(result.name, "bold")
    if result.hypothesis:
        say(f"Hypothesis: {result.hypothesis}")
    for table in (content.sides_table(view, result), *content.breakdown_tables(view, result)):
        say()
        show_table(table.headers, table.rows)
        say(table.note, "dim")
    say()
    for name, value in content.findings(view, result):
        say(f"{name}: {value}")
    say(result.sentence, VERDICT_STYLES[result.verdict])
    show_notices(result.caveats)
    show_spend(result)
    if report:
        say(f"Report: {report / 'report.html'}")
