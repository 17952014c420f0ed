"""Excel workbooks.

They are read with openpyxl, which streams and gives number formats. python-calamine is faster, but
reads the postal code 00501 as 501, and allocates the whole rectangle up to any stray cell.
"""

import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from promptgrove.core.errors import InputError, did_you_mean
from promptgrove.tabular.cell_formats import shown
from promptgrove.tabular.grid import build_table
from promptgrove.tabular.header import SAMPLE_ROWS, Record, filled
from promptgrove.tabular.table import (
    MAX_CELLS,
    MAX_WORKBOOK_BYTES,
    MAX_WORKBOOK_EXPANSION,
    ReadOptions,
    Table,
    check_size,
)

# Small workbooks of one repeated text pack extremely well, and are harmless.
_ALWAYS_ALLOWED_BYTES = 64 * 1024**2

# Charts, validation rules and styles that openpyxl does not know are not needed here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


def read_workbook(data: bytes, options: ReadOptions) -> Table:
    try:
        _check_archive(data)
        with closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
            return _read_book(book.worksheets, data, options)
    except InputError:
        raise
    except Exception as error:  # A damaged file fails in zipfile, zlib, expat or openpyxl itself.
        raise InputError(
            f"The workbook is damaged ({str(error)[:200]}). Open it and save it again as .xlsx."
        ) from error


def _check_archive(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
    if not any(member.filename.endswith("workbook.xml") for member in members):
        raise InputError(
            "The file is a zip archive, but no .xlsx workbook. Save it as .xlsx or CSV."
        )
    # zipfile never unpacks more than the size that a member declares.
    unpacked = sum(member.file_size for member in members)
    allowed = max(_ALWAYS_ALLOWED_BYTES, MAX_WORKBOOK_EXPANSION * len(data))
    if unpacked > min(allowed, MAX_WORKBOOK_BYTES):
        raise _too_big()


def _too_big() -> InputError:
    return InputError(
        f"The workbook unpacks to more than the limit: {MAX_WORKBOOK_EXPANSION} times its size, "
        f"{MAX_WORKBOOK_BYTES:,} bytes or {MAX_CELLS:,} cells. Save the sheet as CSV."
    )


def _read_book(sheets: list[Any], data: bytes, options: ReadOptions) -> Table:
    sheet = _named(sheets, options.sheet) if options.sheet else _first_with_table(sheets)
    valueless: set[tuple[int, int]] = set()
    table = build_table(_records(sheet, valueless), options.header_row, "xlsx")
    if valueless:
        _refuse_uncalculated(data, sheet.title, valueless)
    if options.sheet is None and len(sheets) > 1:
        table.notices.append(f'Read the sheet "{sheet.title}", one of {len(sheets)}.')
    return replace(table, sheet=sheet.title, sheets=[sheet.title for sheet in sheets])


def _named(sheets: list[Any], name: str) -> Any:
    for sheet in sheets:
        if sheet.title.strip().casefold() == name.strip().casefold():
            return sheet
    titles = [sheet.title for sheet in sheets]
    raise InputError(f'The workbook has no sheet "{name}".{did_you_mean(name, titles)}')


def _first_with_table(sheets: list[Any]) -> Any:
    """Passes over hidden and empty sheets, and a cover sheet with a few lines of notes."""

    def promise(sheet: Any) -> tuple[bool, bool, bool]:
        rows = [row for _, row in islice(_records(sheet, set()), SAMPLE_ROWS)]
        is_table = sum(len(filled(row)) > 1 for row in rows) > 1 or len(rows) >= 10
        return sheet.sheet_state == "visible" and len(rows) > 1, is_table, len(rows) > 1

    return sheets[0] if len(sheets) == 1 else max(sheets, key=promise)


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    # Many programs store wrong dimensions, and openpyxl would cut the sheet to them.
    sheet.reset_dimensions()
    visited = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        check_size(number, 1)
        visited += len(row)
        if visited > MAX_CELLS:
            raise _too_big()
        yield number, row


def _records(sheet: Any, valueless: set[tuple[int, int]]) -> Iterator[Record]:
    """Also collects the cells that are stored without a value, in `valueless`."""
    characters = 0
    for number, row in _rows(sheet):
        cells = []
        for cell in row:
            value = cell.value
            if value is None:
                cells.append("")
                if cell is not EMPTY_CELL and cell.data_type == "n":
                    valueless.add((number, cell.column))
            elif isinstance(value, str):
                cells.append(unescape(value))
            else:
                cells.append(shown(value, cell.number_format))
        # One stored text can be shown in any number of cells.
        characters += sum(map(len, cells))
        if characters > MAX_WORKBOOK_BYTES:
            raise _too_big()
        while cells and not cells[-1]:
            cells.pop()
        if filled(cells):
            yield number, cells


def _refuse_uncalculated(data: bytes, title: str, valueless: set[tuple[int, int]]) -> None:
    """Scripts save formulas without results, which a first reading cannot tell from blanks."""
    with closing(load_workbook(BytesIO(data), read_only=True)) as book:
        for number, row in _rows(book[title]):
            for cell in row:
                if cell.data_type == "f" and (number, cell.column) in valueless:
                    raise InputError(
                        f"Cell {cell.coordinate} is a formula with no saved result. Open the "
                        "workbook in a spreadsheet program and save it again."
                    )
