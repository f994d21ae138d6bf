"""CSV and XLSX. Text is never written in a way that a spreadsheet would take for a formula."""

import csv
import io
from datetime import date
from decimal import Decimal
from itertools import chain, count, islice
from typing import IO, Any

import xlsxwriter

from liasse.documents.contents import FolderContents
from liasse.exports.cells import Rows, Sheet, Value, inert
from liasse.exports.checklist import checklist_sheet
from liasse.exports.month_rows import bank_sheet, vat_sheet
from liasse.exports.paper_rows import paper_sheet
from liasse.exports.party_rows import parcel_sheet, party_sheet, report_sheet
from liasse.exports.rows import check_sheet, entity_sheet, line_sheet, tax_sheet
from liasse.exports.style import Style

_SHEETS = (
    *(paper_sheet, entity_sheet, check_sheet, line_sheet, tax_sheet, vat_sheet, bank_sheet),
    *(party_sheet, parcel_sheet, report_sheet, checklist_sheet),
)
_ROWS_A_SHEET = 1_000_000
_FIRST_YEAR = 1901  # Spreadsheets have no earlier dates.


def write_csv(contents: FolderContents, style: Style, file: IO[bytes]) -> None:
    encoding, delimiter = ("utf-8", ",") if style.international else ("utf-8-sig", ";")
    text = io.TextIOWrapper(file, encoding, newline="")
    sheet, writer = paper_sheet(contents, style), csv.writer(text, delimiter=delimiter)
    writer.writerow(sheet.headings)
    writer.writerows([_as_text(value, style) for value in row] for row in sheet.rows)
    text.detach()


def _as_text(value: Value, style: Style) -> object:
    if isinstance(value, str):
        return inert(value)
    if style.international:
        return value
    if isinstance(value, date):
        return f"{value:%d/%m}/{value.year}"
    return str(value).replace(".", ",") if isinstance(value, Decimal) else value


def write_xlsx(contents: FolderContents, style: Style, file: IO[bytes]) -> None:
    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        formats = {
            "heading": book.add_format({"bold": True, "bg_color": "#E8ECEF"}),
            date: book.add_format(
                {"num_format": "dd/mm/yyyy" if style.lang == "fr" else "yyyy-mm-dd"}
            ),
            Decimal: book.add_format({"num_format": "#,##0.00####"}),
        }
        for make_sheet in _SHEETS:
            if not (sheet := make_sheet(contents, style)):
                continue
            rows = sheet.rows
            for part in count(1):
                worksheet = book.add_worksheet(sheet.name + (f" {part}" if part > 1 else ""))
                _lay_out(worksheet, sheet, formats["heading"])
                _fill(worksheet, islice(rows, _ROWS_A_SHEET), formats, len(sheet.columns))
                if (following := next(rows, None)) is None:
                    break
                rows = chain([following], rows)


def _lay_out(worksheet: Any, sheet: Sheet, bold: object) -> None:
    for column, (_, width) in enumerate(sheet.columns):
        worksheet.set_column(column, column, width)
    worksheet.write_row(0, 0, sheet.headings, bold)
    worksheet.freeze_panes(1, 0)


def _fill(worksheet: Any, rows: Rows, formats: dict[object, object], columns: int) -> None:
    line = 0
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if isinstance(value, int | Decimal):
                worksheet.write_number(line, column, value, formats.get(type(value)))
            elif isinstance(value, date) and value.year >= _FIRST_YEAR:
                worksheet.write_datetime(line, column, value, formats[date])
            elif value:
                write_text(worksheet, line, column, str(value))
    worksheet.autofilter(0, 0, line, columns - 1)


def write_text(worksheet: Any, line: int, column: int, text: str, look: object = None) -> None:
    # XlsxWriter would copy this into the sheet unescaped, as rich text.
    worksheet.write_string(line, column, f" {text}" if text.startswith("<r>") else text, look)
