"""A comparison in a few lines, for a review or for a failed test."""

from collections.abc import Mapping

from promptgrove.comparisons.reports import content
from promptgrove.comparisons.reports.content import Report
from promptgrove.comparisons.reports.markdown import markdown_table
from promptgrove.comparisons.reports.outputs import readable
from promptgrove.comparisons.results import ComparedRowView
from promptgrove.core.prompting.media import untagged
from promptgrove.core.text.excerpts import printable, shorten
from promptgrove.core.text.formats import count, fenced, markdown_text, percent

MOST_DIFF_LINES = 60
MOST_CHARACTERS = 300  # of a line, so that it all fits in a pull request's comment


def markdown_summary(report: Report, title: str, diff: str, notices: list[str]) -> str:
    """Rows and prompts stand in code blocks, where no site makes links or mentions of them."""
    view, result = report.comparison, report.result
    blocks = [
        heading(title, result.sentence, [*notices, *result.caveats]),
        markdown_table(content.sides_table(view, result)),
    ]
    if lines := [line[:MOST_CHARACTERS] for line in diff.splitlines()]:
        more = len(lines) - MOST_DIFF_LINES
        lines[MOST_DIFF_LINES:] = [f"… and {count(more, 'more line')}"] if more > 0 else []
        blocks += ["#### What changed", fenced("\n".join(lines), "diff")]
    if report.most_regressed:
        blocks += ["#### Worst rows", fenced(regressed_rows(report))]
    return printable("\n\n".join(filter(None, blocks))) + "\n"


def heading(title: str, sentence: str, notes: list[str]) -> str:
    listed = "".join(f"\n- {markdown_text(note)}" for note in notes)
    return f"### {markdown_text(title)}\n\n**{markdown_text(sentence)}**\n{listed}".rstrip()


def regressed_rows(report: Report) -> str:
    return "\n\n".join(map(_regressed, report.most_regressed))


def row_text(title: str, texts: Mapping[str, str | None]) -> str:
    shown = {
        name: shorten(readable(untagged(text)), MOST_CHARACTERS)
        for name, text in texts.items()
        if text is not None
    }
    lines = (f"  {name + ':':<10}{text or '(nothing)'}" for name, text in shown.items())
    return printable("\n".join([title, *lines]))


def _regressed(row: ComparedRowView) -> str:
    old, new = row.baseline, row.challenger
    scores = f": {percent(old.score)} to {percent(new.score)}" if old.score is not None else ""
    judged = row.judgement.challenger_first.reason if row.judgement else None
    texts = {"input": row.input, "expected": row.expected, "baseline": old.text, "output": new.text}
    reason = new.error or judged or new.feedback or None
    return row_text(f"Row {row.position}{scores}", texts | {"reason": reason})
