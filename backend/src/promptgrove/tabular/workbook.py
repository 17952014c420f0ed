"""Excel workbooks."""

from dataclasses import replace
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook

from promptgrove.core.errors import InputError
from promptgrove.tabular.grid import build_table, filled
from promptgrove.tabular.table import ReadOptions, Table


def read_workbook(data: bytes, options: ReadOptions) -> Table:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        name = options.sheet or book.sheet_names[0]
        values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(f"The workbook cannot be read: {error}.") from None
    rows = ([f"{v:.15g}" if isinstance(v, float) else str(v) for v in row] for row in values)
    records = ((number, row) for number, row in enumerate(rows, 1) if filled(row))
    table = build_table(records, options.header_row, "xlsx")
    return replace(table, sheet=name, sheets=book.sheet_names)
