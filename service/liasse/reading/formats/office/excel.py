"""Excel workbooks, XLSX and XLS: a page for each sheet, with its cells as they are shown."""

import io
import re
import struct
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import openpyxl
import xlrd

from liasse.errors import LiasseError
from liasse.models.problems import DocumentWarning
from liasse.reading.formats import structure
from liasse.reading.formats.office.cell_formats import shown
from liasse.reading.formats.office.package import LARGEST_XML, Package
from liasse.reading.formats.text_content import TextContent, printed_margins
from liasse.reading.superscripts import raised

_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, SyntaxError, AssertionError, OSError),
    *(OverflowError, struct.error, zipfile.BadZipFile, xlrd.XLRDError, xlrd.compdoc.CompDocError),
)
_FORMULA_WITHOUT_VALUE = re.compile(rb'<c (?:(?!t="str")[^>])*><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>)')
_PRINT_CODE = re.compile(r'&(?:"[^"]*"|\d+|K\w{6}|\[\w+\]|[A-Z])')
_MOST_CELLS = 5_000_000
_WHITE = "FFFFFF"
_LOWEST_ROW_POINTS = 2


class _Cell(NamedTuple):
    row: int
    column: int
    text: str
    is_hidden: bool


def read_xlsx(content: bytes, package: Package) -> TextContent:
    sources = [source for name, source in package.files.items() if name.endswith(".xml")]
    if sum(map(len, sources)) > LARGEST_XML:
        raise LiasseError("too-large.xml")
    try:
        with warnings.catch_warnings(action="ignore"):  # Of features that it would not save.
            book = openpyxl.load_workbook(
                io.BytesIO(content), data_only=True, keep_links=False, rich_text=True
            )
        found = _sheets(map(_xlsx_cells, book.worksheets))
    except _DAMAGE as error:
        raise LiasseError("corrupt.workbook") from error
    found.attachments += package.pictures()
    if any(map(_FORMULA_WITHOUT_VALUE.search, sources)):
        found.warnings.append(DocumentWarning.of("formulas-unread"))
    return found


def _xlsx_cells(sheet: Any) -> Iterator[_Cell]:
    rows = {
        number
        for number, row in sheet.row_dimensions.items()
        if row.hidden or 0 < (row.ht or 0) < _LOWEST_ROW_POINTS
    }
    columns = [range(c.min, c.max + 1) for c in sheet.column_dimensions.values() if c.hidden]
    may_be_shaded = bool(sheet.conditional_formatting or sheet.tables)
    # iter_rows would make every empty cell up to the last one that has a style.
    for (row, column), cell in sorted(sheet._cells.items()):
        is_hidden = row in rows or any(column in each for each in columns)
        value = "".join(map(_piece, cell.value)) if isinstance(cell.value, list) else cell.value
        is_hidden = is_hidden or (value is not None and _blends_in(cell, may_be_shaded))
        yield _Cell(
            row,
            column,
            shown(value, cell.number_format),
            is_hidden or sheet.sheet_state != "visible",
        )
    margins = (sheet.oddHeader, sheet.oddFooter) if sheet.sheet_state == "visible" else ()
    texts = (part.text or "" for each in margins for part in (each.left, each.center, each.right))
    for place, text in enumerate(printed_margins(_PRINT_CODE.sub("", each) for each in texts)):
        yield _Cell(sheet.max_row + 2 + place, 0, text, is_hidden=False)


def _piece(piece: Any) -> str:
    """Of a cell whose text has several fonts."""
    is_raised = not isinstance(piece, str) and piece.font.vertAlign == "superscript"
    return raised(str(piece)) if is_raised else str(piece)


def _blends_in(cell: Any, may_be_shaded: bool) -> bool:
    ink = _WHITE if _is_white_format(cell.number_format) else _colour(cell.font.color)
    if may_be_shaded or ink is None or cell.fill.fill_type not in {None, "solid"}:
        return False
    return ink == (_colour(cell.fill.fgColor) if cell.fill.fill_type else _WHITE)


def _colour(colour: Any) -> str | None:
    if colour is None or colour.tint:
        return None
    if colour.type == "rgb":
        return str(colour.rgb[-6:].upper())
    name = f"{colour.type} {colour.value}"
    return _WHITE if name in {"theme 0", "indexed 1", "indexed 9"} else name


def _is_white_format(number_format: str) -> bool:
    return "[white]" in number_format.lower().partition(";")[0]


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
            elif runs := sheet.rich_text_runlist_map.get((row, column)):
                value = _xls_rich_text(book, value, runs)
            style = book.xf_list[cell.xf_index]
            number_format = getattr(book.format_map.get(style.format_key), "format_str", None) or ""
            own_row, own_column = sheet.rowinfo_map.get(row), sheet.colinfo_map.get(column)
            is_hidden = (
                sheet.visibility
                or (own_row and (own_row.hidden or 0 < own_row.height / 20 < _LOWEST_ROW_POINTS))
                or (own_column and own_column.hidden)
                or _xls_blends_in(book, style, number_format)
            )
            yield _Cell(row, column, shown(value, number_format), bool(is_hidden))


def _xls_rich_text(book: Any, text: str, runs: list[tuple[int, int]]) -> str:
    for (start, font), (end, _) in pairwise([*runs, (len(text), 0)]):
        if book.font_list[font].escapement == 1:
            text = text[:start] + raised(text[start:end]) + text[end:]
    return text


def _xls_blends_in(book: Any, style: Any, number_format: str) -> bool:
    white, fill = (255, 255, 255), style.background
    ink = book.colour_map.get(book.font_list[style.font_index].colour_index)
    ink = white if _is_white_format(number_format) else ink
    ground = book.colour_map.get(fill.pattern_colour_index) if fill.fill_pattern else white
    return bool(ink and ink == ground and fill.fill_pattern <= 1)


def _sheets(sheets: Iterable[Iterator[_Cell]]) -> TextContent:
    content, pages = TextContent(), []
    for cells in sheets:
        filled = [cell for cell in cells if cell.text]
        content.hidden += (f"{cell.text}\n" for cell in filled if cell.is_hidden)
        columns, rows, previous = sorted({cell.column for cell in filled}), [], 0
        if len(columns) * len({cell.row for cell in filled}) > _MOST_CELLS:
            raise LiasseError("too-large.text")
        for number, group in groupby(filled, lambda cell: cell.row):
            texts = {cell.column: cell.text for cell in group if not cell.is_hidden}
            rows += [[""]] * (number > previous + 1)
            rows += [[texts.get(column, "") for column in columns]] if texts else []
            previous = number
        pages.append(structure.sheet(rows))
    content.text = "\f".join(pages)
    return content
