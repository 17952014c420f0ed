"""What reading a file takes and gives, and the limits on what is read."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import ConfigDict, Field, field_validator

from promptgrove.core.errors import InputError
from promptgrove.core.schemas.base import Lazy
from promptgrove.tabular.folders import Folder

MAX_UPLOAD_BYTES = 1024**3
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
# Gaps count too: rows that each bring a new key would otherwise grow as rows times columns.
MAX_CELLS = 50_000_000
MAX_CELL_CHARACTERS = 2_000_000
MAX_LINE_CHARACTERS = 20_000_000
MAX_WORKBOOK_BYTES = 1024**3
MAX_WORKBOOK_EXPANSION = 200
MAX_NESTING = 64
MAX_YAML_ALIAS_VALUES = 1_000_000
MAX_YAML_ALIAS_CHARACTERS = 200_000_000

Format = Literal["csv", "xlsx", "jsonl", "json", "yaml", "parquet"]
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|"}


class ReadOptions(Lazy):
    """The user's corrections. Whatever is left out is worked out from the file."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    separator: str | None = None
    header_row: int | None = Field(default=None, ge=1, description="A line number, from 1.")
    encoding: str | None = None
    sheet: str | None = None

    def answer_column(self) -> str | None:
        """The expected column, where the user has named one before the file is read."""
        return None

    @field_validator("separator")
    @classmethod
    def _one_character(cls, given: str | None) -> str | None:
        if given is None:
            return None
        separator = {**SEPARATORS, "\\t": "\t"}.get(given.lower(), given)
        if len(separator) != 1 or separator in '"\r\n\0':
            raise ValueError(f"give one character, not a quote, or one of {', '.join(SEPARATORS)}")
        return separator

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, given: str | None) -> str | None:
        if given is None:
            return None
        try:
            "a".encode(given)  # Unlike a look-up, this also refuses codecs such as "zip".
        except (LookupError, ValueError):
            raise ValueError("unknown encoding; examples are utf-8, cp1251 and shift_jis") from None
        return codecs.lookup(given).name


@dataclass(frozen=True)
class Table:
    """A file's cells as text, each row as long as `columns`, and how the file was read."""

    columns: list[str]
    rows: list[list[str]]
    format: Format
    separator: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # How to read the images and PDFs that its cells are tagged with, by digest.
    files: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    archive: Folder | None = None  # the zip that it came in


def check_size(rows: int, columns: int) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The file has more than {limit:,} {unit}, the limit. Split it up.")


def check_cells(cells: list[str], unit: str, number: int) -> None:
    """Refuse text that cannot be stored. `unit` and `number` give the place, such as Line 3."""
    joined = "".join(cells)
    if len(joined) > MAX_CELL_CHARACTERS and (size := max(map(len, cells))) > MAX_CELL_CHARACTERS:
        raise InputError(
            f"{unit} {number} has a cell of {size:,} characters, and the limit is "
            f"{MAX_CELL_CHARACTERS:,}. Shorten it."
        )
    if "\0" in joined:
        raise InputError(
            f"{unit} {number} holds a NUL character, which is not text. Remove it or, if the file "
            "is UTF-16 without a byte-order mark, set the encoding to utf-16-le."
        )
    if not joined.isascii():
        try:
            joined.encode()
        except UnicodeEncodeError as error:
            raise InputError(
                f"{unit} {number} holds half of a character, {joined[error.start]!a}, as when an "
                "emoji is cut in two. Remove it."
            ) from None
