"""CSV and its relatives."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from promptgrove.core.errors import InputError
from promptgrove.tabular.grid import build_table
from promptgrove.tabular.header import SAMPLE_ROWS, Record, filled, find_header
from promptgrove.tabular.table import (
    MAX_LINE_CHARACTERS,
    MAX_UPLOAD_BYTES,
    SEPARATORS,
    ReadOptions,
    Table,
)

_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# Unlike str.splitlines, this leaves form feeds and U+2028 in their cells, and copies lazily.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


@dataclass(frozen=True)
class _Dialect:
    separator: str
    first_line: int
    spaced: bool = False
    quoted: bool = True


class _StrayQuoteError(InputError):
    """Text follows a closing quote, as in: "Hello" she said."""


def read_delimited(text: str, options: ReadOptions) -> Table:
    # The csv module's limit is process-wide and names no row, so cells are measured later instead.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_UPLOAD_BYTES))
    dialect = _find_dialect(text, options)
    try:
        table = build_table(_records(text, dialect), options.header_row, "csv")
    except _StrayQuoteError:
        if dialect.separator != "\t" or '""' in text:
            raise
        # Databases and scripts write tab-separated files in which a quote is only a character.
        unquoted = _records(text, replace(dialect, quoted=False))
        table = build_table(unquoted, options.header_row, "csv")
        table.notices.append("The file does not quote its cells, so quotes were kept as text.")
    return replace(table, separator=dialect.separator)


def _find_dialect(text: str, options: ReadOptions) -> _Dialect:
    hint = _EXCEL_HINT.match(text)
    first_line = options.header_row or (2 if hint else 1)
    named = options.separator or (hint[1] if hint else None)
    samples = {}
    for separator in [named] if named else SEPARATORS.values():
        sample = _sample(text, _Dialect(separator, first_line))
        start = 0 if options.header_row else find_header(sample)
        samples[separator] = [cells for _, cells in sample[start:]] or [[""]]

    # Ties go to the first: a comma inside a tab-separated header is likelier than the reverse.
    separator = max(samples, key=lambda candidate: _fit(samples[candidate]))
    header = samples[separator][0]
    if len(header) == 1:
        return _Dialect(named or _one_column_separator(samples), first_line)
    return _Dialect(separator, first_line, spaced=all(c.startswith(" ") for c in header[1:]))


def _fit(rows: list[list[str]]) -> tuple[bool, float, int]:
    width = len(rows[0])
    return width > 1, sum(len(row) == width for row in rows) / len(rows), width


def _one_column_separator(samples: dict[str, list[list[str]]]) -> str:
    """A separator that leaves prose whole, since Excel quotes only its own locale's separator.

    Rows that look like a table get theirs, so that they are refused and not read as one column.
    """
    for separator, rows in samples.items():
        split = [row for row in rows if len(filled(row)) > 1 and not row[1].startswith(" ")]
        # Pipes under a lone name are a list of tags in one cell.
        if separator != "|" and len(split) > (len(rows) - 1) / 2:
            return separator
    for separator, rows in samples.items():
        trailing = len(rows) > 1 and all(row[1:] == [""] for row in rows[1:])
        if trailing or not filled(rows[0]):
            return separator
    return "\t"


def _sample(text: str, dialect: _Dialect) -> list[Record]:
    sample = []
    # The wrong separator often breaks the quoting. A real fault is met again on the full read.
    with suppress(InputError):
        for record in islice(_records(text, dialect, strict=False), SAMPLE_ROWS):
            sample.append(record)
    return sample


def _records(text: str, dialect: _Dialect, strict: bool = True) -> Iterator[Record]:
    reader = csv.reader(
        islice(_lines(text), min(dialect.first_line - 1, len(text)), None),
        delimiter=dialect.separator,
        skipinitialspace=dialect.spaced,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        strict=strict,
    )
    line = dialect.first_line
    try:
        for cells in reader:
            if cells and (cells[0].strip() or filled(cells)):
                yield line, cells
            line = dialect.first_line + reader.line_num
    except csv.Error as error:
        fix = 'Put the whole cell in double quotes, and write each quote inside it twice ("").'
        if "end of data" in str(error) or dialect.first_line + reader.line_num - 1 > line:
            raise InputError(f"Line {line} has an unclosed quote. {fix}") from None
        raise _StrayQuoteError(f"Line {line} has text after a closing quote. {fix}") from None


def _lines(text: str) -> Iterator[str]:
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[0]
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"Line {number} is longer than the limit of {MAX_LINE_CHARACTERS:,} characters."
            )
        yield line
