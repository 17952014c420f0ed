"""A result laid out as text, and as HTML for a notebook. Whatever it holds is shown as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

from promptgrove.core.text.excerpts import printable
from promptgrove.core.text.formats import count
from promptgrove.core.text.tables import Table

MOST_DIFF_LINES = 200
# See-through tints and the notebook's own text colour suit a light theme and a dark one.
_TINTS = {
    "better": "#2da44e",
    "worse": "#e5534b",
    "not_established": "#d4a72c",
    "notice": "#d4a72c",
    "headline": "#8c959f",
    "+": "#2da44e",
    "-": "#e5534b",
}
_CODE = "font:12.5px/1.5 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere"
_FRAME = "border:1px solid #8c959f55;border-radius:6px;max-height:32em;overflow:auto"


@dataclass(frozen=True)
class Line:
    text: str
    kind: Literal[
        "plain", "aside", "code", "headline", "notice", "better", "worse", "not_established"
    ] = "plain"


@dataclass(frozen=True)
class Diff:
    text: str

    @property
    def lines(self) -> list[str]:
        lines = [line for line in self.text.splitlines()[2:] if not line.startswith("@@")]
        more = len(lines) - MOST_DIFF_LINES
        return lines[:MOST_DIFF_LINES] + (
            [f" … and {count(more, 'more line')}"] if more > 0 else []
        )


Block = Line | Table | Diff


def as_text(blocks: Sequence[Block]) -> str:
    def lay_out(block: Block) -> str:
        if isinstance(block, Line):
            return block.text
        return "\n".join(["", *(block.lines if isinstance(block, Diff) else _aligned(block)), ""])

    return printable("\n".join(map(lay_out, blocks))).replace("\n\n\n", "\n\n").strip("\n")


def as_html(blocks: Sequence[Block]) -> str:
    body = "".join(f'<div style="margin:8px 0">{_html(block)}</div>' for block in blocks)
    # The classes keep MathJax from reading two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:56em">{body}</div>'


def _aligned(table: Table) -> list[str]:
    rows = [table.headers, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _html(block: Block) -> str:
    if isinstance(block, Table):
        rows = [("th", block.headers), *(("td", row) for row in block.rows)]
        head, *body = (
            "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in row)
            for tag, row in rows
        )
        lines = "".join(f"<tr>{row}</tr>" for row in body)
        return f"<table><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>"
    if isinstance(block, Diff):
        lines = "".join(
            f'<div style="padding:0 8px;{_tint(line[:1])}">{escape(line)}</div>'
            for line in block.lines
        )
        return f'<div style="{_CODE};{_FRAME}">{lines}</div>'
    boxed = f"{_tint(block.kind)};padding:8px 12px;border-radius:6px"
    styles = {"plain": "", "aside": "opacity:.7", "code": _CODE, "notice": boxed}
    style = styles.get(block.kind, f"{boxed};font-weight:600")
    return f'<div style="{style}">{escape(block.text)}</div>'


def _tint(kind: str) -> str:
    return f"background:{_TINTS[kind]}26" if kind in _TINTS else ""
