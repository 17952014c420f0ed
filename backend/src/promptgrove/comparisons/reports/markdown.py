"""The report in Markdown, for a pull request or a CI job's summary."""

from collections.abc import Iterable

from promptgrove.comparisons.reports import content
from promptgrove.comparisons.reports.content import Report
from promptgrove.comparisons.reports.prompts import titled_texts
from promptgrove.core.text.formats import fenced, markdown_text
from promptgrove.core.text.tables import Table
from promptgrove.prompts.schemas import VersionView


def markdown_report(report: Report) -> str:
    view, result = report.comparison, report.result
    blocks = [f"# {markdown_text(report.name)}"]
    if report.hypothesis:
        blocks.append(f"Hypothesis: {markdown_text(report.hypothesis)}")
    blocks += [f"**{markdown_text(result.sentence)}**", _facts(content.findings(view, result))]
    if result.caveats:
        blocks += ["## Caveats", "\n".join(f"- {markdown_text(c)}" for c in result.caveats)]
    for table in (
        content.sides_table(view, result),
        *content.breakdown_tables(view, result),
        *content.changed_tables(report),
    ):
        blocks += [f"## {table.title}", markdown_table(table), table.note]
    blocks += ["## Provenance", _facts(report.provenance.items())]
    blocks += [*_prompt(view.baseline), *_prompt(view.challenger)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _facts(facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- {markdown_text(name)}: {markdown_text(value)}" for name, value in facts)


def markdown_table(table: Table) -> str:
    lines = [table.headers, ["---"] * len(table.headers), *table.rows]
    return "\n".join(f"| {' | '.join(map(markdown_text, line))} |" for line in lines)


def _prompt(version: VersionView) -> list[str]:
    texts = titled_texts(version)
    return [f"The {markdown_text(name)} of {version.name}:\n\n{fenced(t)}" for name, t in texts]
