"""CSV and XLSX. Text is never written in a way that a spreadsheet would take for a formula."""

import csv
import io
from datetime import date
from decimal import Decimal
from itertools import chain, count, islice
from typing import IO, Any

import xlsxwriter

from liasse.exports.rows import Rows, Value, check_rows, document_rows, entity_rows
from liasse.exports.style import Style
from liasse.store.states import State

_ROWS_A_SHEET = 1_000_000
_FIRST_YEAR = 1901  # Spreadsheets have no earlier dates.
_SHEETS = (
    (
        "documents",
        document_rows,
        (6, 32, 11, 15, 18, 12, 12, 28, 28, 13, 13, 13, 10, 33, 9, 40, 20),
    ),
    ("entities", entity_rows, (6, 32, 8, 13, 40, 10, 11, 40)),
    ("checks", check_rows, (18, 110, 50)),
)


def write_csv(states: list[State], style: Style, file: IO[bytes]) -> None:
    encoding, delimiter = ("utf-8", ",") if style.international else ("utf-8-sig", ";")
    text = io.TextIOWrapper(file, encoding, newline="")
    rows = ([_as_text(value, style) for value in row] for row in document_rows(states, style))
    csv.writer(text, delimiter=delimiter).writerows(rows)
    text.detach()


def _as_text(value: Value, style: Style) -> object:
    if isinstance(value, str):
        return "'" + value if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
    if style.international:
        return value
    if isinstance(value, date):
        return f"{value:%d/%m}/{value.year}"
    return str(value).replace(".", ",") if isinstance(value, Decimal) else value


def write_xlsx(states: list[State], style: Style, file: IO[bytes]) -> None:
    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        formats = {
            "heading": book.add_format({"bold": True, "bg_color": "#E8ECEF"}),
            date: book.add_format(
                {"num_format": "dd/mm/yyyy" if style.lang == "fr" else "yyyy-mm-dd"}
            ),
            Decimal: book.add_format({"num_format": "#,##0.00"}),
        }
        for key, rows_of, widths in _SHEETS:
            rows = rows_of(states, style)
            headings = next(rows)
            for part in count(1):
                sheet = book.add_worksheet(style.say(key) + (f" {part}" if part > 1 else ""))
                _lay_out(sheet, headings, widths, formats["heading"])
                _fill(sheet, islice(rows, _ROWS_A_SHEET), formats, len(headings))
                if (following := next(rows, None)) is None:
                    break
                rows = chain([following], rows)


def _lay_out(sheet: Any, headings: list[Value], widths: tuple[int, ...], bold: object) -> None:
    for column, width in enumerate(widths):
        sheet.set_column(column, column, width)
    sheet.write_row(0, 0, headings, bold)
    sheet.freeze_panes(1, 0)


def _fill(sheet: Any, rows: Rows, formats: dict[object, object], columns: int) -> None:
    line = 0
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, int | Decimal):
                sheet.write_number(line, column, value, formats.get(type(value)))
            elif isinstance(value, date) and value.year >= _FIRST_YEAR:
                sheet.write_datetime(line, column, value, formats[date])
            elif value:
                text = str(value)
                # XlsxWriter would copy this into the sheet unescaped, as rich text.
                sheet.write_string(line, column, f" {text}" if text.startswith("<r>") else text)
    sheet.autofilter(0, 0, line, columns - 1)
