"""From the numbered rows of a CSV file or a sheet to a header and a rectangle of cells."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from promptgrove.core.errors import InputError
from promptgrove.core.text import formats
from promptgrove.tabular.header import SAMPLE_ROWS, Record, filled, find_header
from promptgrove.tabular.odd_rows import joined_names, last_row_kind, second_row_kind
from promptgrove.tabular.table import MAX_CELLS, MAX_ROWS, Format, Table, check_cells, check_size


def build_table(records: Iterator[Record], header_row: int | None, format: Format) -> Table:
    """`records` leaves out blank rows."""
    unit = "Row" if format == "xlsx" else "Line"
    notices: list[str] = []
    is_given = header_row is not None
    if header_row is None:
        sample = list(islice(records, SAMPLE_ROWS))
        if not sample:
            raise InputError("The file is empty.")
        header_row = sample[find_header(sample)][0]
        records = chain(sample, records)

    header = _skip_to_header(records, header_row, unit, notices)
    below = list(islice(records, SAMPLE_ROWS))
    if format == "xlsx" and below:
        header += [""] * (len(below[0][1]) - len(header))
    if not is_given and _ends_header(header, below, unit, header_row):
        line, names = below.pop(0)
        check_cells(names, unit, line)
        notices.append(f"Read {unit.lower()}s {header_row} and {line} as a header of two rows.")
        header_row, header = line, joined_names(header, names)
    if _kind_below(header, below) == "units":
        notices.append(f"Skipped a row of units: {_places(unit, [below.pop(0)[0]])}.")
    records = chain(below, records)
    if format == "xlsx":
        records = _padded(header, records)
    rows = _read_rows(records, header, unit, notices)
    _drop_totals(rows, notices)
    columns = _name_columns(header, rows, f"{unit} {header_row}", notices)
    return Table(columns, rows, format, header_row=header_row, notices=notices)


def _kind_below(header: list[str], below: list[Record]) -> str | None:
    rows = [cells for _, cells in below if cells != header]
    return second_row_kind(header, rows[0], rows[1:]) if rows and rows[0] is below[0][1] else None


def _ends_header(header: list[str], below: list[Record], unit: str, header_row: int) -> bool:
    """Whether the next row holds the columns' names, and `header` only their groups."""
    kind = _kind_below(header, below)
    if kind == "unclear":
        line = below[0][0]
        raise InputError(
            f"{unit} {line} looks like a second row of the header. If it holds the columns' names, "
            f"set the header row to {line}. If it is an example, set it to {header_row}."
        )
    return kind == "names"


def _drop_totals(rows: list[list[str]], notices: list[str]) -> None:
    kind = last_row_kind(rows) if rows else None
    if kind == "totals":
        del rows[-1]
        notices.append("Skipped the last row, which holds the totals of the others.")
    elif kind == "unclear":
        notices.append("The last row looks like a row of totals. Remove it if it is no example.")


def _padded(header: list[str], records: Iterator[Record]) -> Iterator[Record]:
    """A sheet's rows end at their last text, and cannot shift: `header` grows to the widest."""
    rows = []
    width = len(header)
    for record in records:
        rows.append(record)
        width = max(width, len(record[1]))
        check_size(len(rows), width)
    for _, cells in chain([(0, header)], rows):
        cells += [""] * (width - len(cells))
    return iter(rows)


def _skip_to_header(
    records: Iterator[Record], header_row: int, unit: str, notices: list[str]
) -> list[str]:
    skipped: list[int] = []
    for line, cells in records:
        if line > header_row:
            break
        if line == header_row:
            check_size(0, len(cells))
            check_cells(cells, unit, line)
            if skipped:
                notices.append(f"Skipped the text above the header: {_places(unit, skipped)}.")
            return cells
        skipped.append(line)
    raise InputError(f"{unit} {header_row} cannot be the header: no row with text starts there.")


def _read_rows(
    records: Iterator[Record], header: list[str], unit: str, notices: list[str]
) -> list[list[str]]:
    width = len(header)
    room = min(MAX_ROWS, MAX_CELLS // width)
    rows: list[list[str]] = []
    short, repeated = [], []
    overhanging: list[Record] = []
    for line, cells in records:
        check_cells(cells, unit, line)
        if len(cells) > width:
            if filled(cells[width:]):
                raise _extra_cells(f"{unit} {line}", len(cells), width)
            overhanging.append((line, cells))
            cells = cells[:width]
        elif len(cells) < width:
            if filled(header[len(cells) :]):
                short.append(line)
            cells += [""] * (width - len(cells))
        elif cells == header and width > 1:
            repeated.append(line)
            continue
        rows.append(cells)
        if len(rows) > room:
            check_size(len(rows), width)

    # A stray separator at the end is harmless, unless the last column may be blank: then an
    # unquoted separator in the middle of the row looks just the same, and shifts its cells.
    if 0 < len(overhanging) < len(rows) and not all(row[-1] for row in rows):
        line, cells = overhanging[0]
        raise _extra_cells(f"{unit} {line}", len(cells), width)
    if short:
        notices.append(f"Fewer cells than the header, the rest left blank: {_places(unit, short)}.")
    if repeated:
        notices.append(f"Skipped a repeat of the header: {_places(unit, repeated)}.")
    return rows


def _extra_cells(place: str, count: int, width: int) -> InputError:
    return InputError(
        f"{place} has {formats.count(count, 'cell')}, but the header has {width}. Put double "
        "quotes around a cell that holds the separator, or set the separator and the header row."
    )


def _name_columns(
    header: list[str], rows: list[list[str]], place: str, notices: list[str]
) -> list[str]:
    """The columns' names. Columns with no name and no text are removed from `rows`."""
    names = [cell.strip() for cell in header]
    kept = [i for i, name in enumerate(names) if name or any(row[i].strip() for row in rows)]
    if len(kept) < len(names):
        for row in rows:
            row[:] = [row[i] for i in kept]

    positions: dict[str, int] = {}
    for i in kept:
        name = names[i]
        if not name:
            name = f"column_{i + 1}"
            while name in names:
                name += "_"
        if name in positions:
            raise InputError(
                f'{place}: columns {positions[name]} and {i + 1} are both named "{name[:80]}". '
                "Rename one, or set the header row if this is not the header."
            )
        positions[name] = i + 1
    if unnamed := [name for name, number in positions.items() if not names[number - 1]]:
        notices.append(
            f"{place} leaves some columns without a name, so they are called {', '.join(unnamed)}. "
            "If the names are further down, set the header row."
        )
    return list(positions)


def _places(unit: str, lines: Sequence[int]) -> str:
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"{unit.lower()}{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}"
