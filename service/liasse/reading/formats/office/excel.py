"""Excel workbooks, XLSX and XLS: a page for each sheet, with its cells as they are shown."""

import io
import re
import struct
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import openpyxl
import xlrd

from liasse.errors import LiasseError
from liasse.models.problems import DocumentWarning
from liasse.reading.formats.office.cell_formats import shown
from liasse.reading.formats.office.package import LARGEST_XML, Package
from liasse.reading.formats.text_content import TextContent, table_row

_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, SyntaxError, AssertionError, OSError),
    *(OverflowError, struct.error, zipfile.BadZipFile, xlrd.XLRDError, xlrd.compdoc.CompDocError),
)
_FORMULA_WITHOUT_VALUE = re.compile(rb'<c (?:(?!t="str")[^>])*><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>)')


class _Cell(NamedTuple):
    row: int
    text: str
    is_hidden: bool


def read_xlsx(content: bytes, package: Package) -> TextContent:
    sources = [source for name, source in package.files.items() if name.endswith(".xml")]
    if sum(map(len, sources)) > LARGEST_XML:
        raise LiasseError("too-large.xml")
    try:
        with warnings.catch_warnings(action="ignore"):  # Of features that it would not save.
            book = openpyxl.load_workbook(io.BytesIO(content), data_only=True, keep_links=False)
        found = _sheets(map(_xlsx_cells, book.worksheets))
    except _DAMAGE as error:
        raise LiasseError("corrupt.workbook") from error
    found.attachments += package.pictures()
    if any(map(_FORMULA_WITHOUT_VALUE.search, sources)):
        found.warnings.append(DocumentWarning.of("formulas-unread"))
    return found


def _xlsx_cells(sheet: Any) -> Iterator[_Cell]:
    rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    columns = [range(c.min, c.max + 1) for c in sheet.column_dimensions.values() if c.hidden]
    # iter_rows would make every empty cell up to the last one that has a style.
    for (row, column), cell in sorted(sheet._cells.items()):
        is_hidden = row in rows or any(column in each for each in columns)
        text = shown(cell.value, cell.number_format)
        yield _Cell(row, text, is_hidden or sheet.sheet_state != "visible")


def read_xls(content: bytes) -> TextContent:
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        return _sheets(_xls_cells(book, sheet) for sheet in book.sheets())
    except _DAMAGE as error:
        is_locked = "encrypted" in str(error)
        raise LiasseError("encrypted.text" if is_locked else "corrupt.workbook") from error


def _xls_cells(book: Any, sheet: Any) -> Iterator[_Cell]:
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            value = cell.value
            if cell.ctype == xlrd.XL_CELL_DATE:
                value = xlrd.xldate_as_datetime(value, book.datemode)
                value = value.time() if cell.value < 1 else value
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code[value]
            number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            text = shown(value, getattr(number_format, "format_str", None) or "")
            lines = sheet.rowinfo_map.get(row), sheet.colinfo_map.get(column)
            yield _Cell(row, text, sheet.visibility or any(each and each.hidden for each in lines))


def _sheets(sheets: Iterable[Iterator[_Cell]]) -> TextContent:
    content, pages = TextContent(), []
    for cells in sheets:
        rows, previous = [], 0
        for number, group in groupby((cell for cell in cells if cell.text), lambda cell: cell.row):
            row = list(group)
            content.hidden += (f"{cell.text}\n" for cell in row if cell.is_hidden)
            rows.append("\n" * (number > previous + 1))
            rows.append(table_row(cell.text for cell in row if not cell.is_hidden))
            previous = number
        pages.append("".join(rows))
    content.text = "\f".join(pages)
    return content
