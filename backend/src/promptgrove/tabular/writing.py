"""Exports, written in pieces so that their size does not matter."""

import codecs
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

Cell = str | float | int | bool | None

_CHUNK_CHARACTERS = 64 * 1024
# Spreadsheets skip leading space, and East Asian ones also take the full-width signs.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_SIGNED_NUMBER = re.compile(r"[-+]([0-9]+([.,][0-9]+)*|\.[0-9]+)([eE][-+]?[0-9]+)?%?")


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """CSV for spreadsheets. Text that would run as a formula gets an apostrophe in front."""
    # Without the mark, Excel reads UTF-8 as the system's code page.
    yield codecs.BOM_UTF8
    # The csv module copies a character at a time, which takes ten times as long for long texts.
    lines = (",".join(map(_field, row)) or '""' for row in chain([columns], rows))
    yield from _chunks(f"{line}\r\n" for line in lines)


def write_jsonl(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """One object a line, with all text unchanged. NaN and infinity, which JSON lacks, are null."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    lines = (encode(dict(zip(columns, map(_finite, row), strict=True))) for row in rows)
    yield from _chunks(_on_one_line(line) + "\n" for line in lines)


def unique_names(taken: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """`wanted`, numbered where a name is taken in any letter case: output, output_2, output_3."""
    used = {name.casefold() for name in taken}
    names = []
    for base in wanted:
        name, number = base, 1
        while name.casefold() in used:
            number += 1
            name = f"{base}_{number}"
        used.add(name.casefold())
        names.append(name)
    return names


def _field(cell: Cell) -> str:
    if isinstance(cell, str):
        if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell):
            cell = f"'{cell}"
        if '"' in cell or "," in cell or "\n" in cell or "\r" in cell:
            return '"' + cell.replace('"', '""') + '"'
        return cell
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return "" if cell is None or _finite(cell) is None else str(cell)


def _finite(cell: Cell) -> Cell:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _on_one_line(line: str) -> str:
    """Escapes the line breaks that JSON allows in text but str.splitlines cuts at."""
    for character in "\x85\u2028\u2029":
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line


def _chunks(lines: Iterable[str]) -> Iterator[bytes]:
    waiting: list[str] = []
    size = 0
    for line in lines:
        waiting.append(line)
        size += len(line)
        if size >= _CHUNK_CHARACTERS:
            yield _encoded(waiting)
            waiting, size = [], 0
    if waiting:
        yield _encoded(waiting)


def _encoded(lines: list[str]) -> bytes:
    # A model's reply may end in half an emoji. The escape written for it is also valid JSON.
    return "".join(lines).encode(errors="backslashreplace")
