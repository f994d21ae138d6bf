"""Setting text on A4 pages, so that its words have boxes and a page image like any others."""

import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby

from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from liasse.errors import LiasseError
from liasse.models.page import Box, Line, Page, PageTable, Word
from liasse.reading.boxes import boxes_within
from liasse.reading.formats.pdf.file import PdfFile
from liasse.reading.formats.pdf.part import PdfPart
from liasse.reading.formats.structure import SourceLine, lines_in
from liasse.reading.formats.text_content import TextContent
from liasse.reading.options import OcrOptions
from liasse.reading.superscripts import with_cents

_FONT, _SIZE, _LEADING, _MARGIN, _TAB = "Helvetica", 10, 14, 56, 80
_ROOM, _SPACE = A4[0] - 2 * _MARGIN, 0.3 * _SIZE
_DESCENT = 0.22 * _SIZE
_LINES_A_PAGE = int((A4[1] - 2 * _MARGIN) // _LEADING)
_MOST_CHARACTERS = 5_000_000
_MOST_HIDDEN_CHARACTERS = 200_000
_UNPRINTABLE = re.compile(r"[\0\x06-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ud800-\udfff]")

# Each word with its left edge and its width, in points, and whether it starts a cell.
Row = list[tuple[str, float, float, bool]]


class TextPart:
    def __init__(self, content: TextContent) -> None:
        if len(content.text) > _MOST_CHARACTERS:
            raise LiasseError("too-large.text")
        self._hidden_text = re.sub(r"[\1-\5]", " ", _UNPRINTABLE.sub("", "".join(content.hidden)))[
            :_MOST_HIDDEN_CHARACTERS
        ]
        self._pages: list[list[tuple[Row, SourceLine]]] = []
        text = with_cents(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", content.text)))
        for section in text.split("\f"):
            rows = list(_rows(section))
            self._pages += (rows[i : i + _LINES_A_PAGE] for i in range(0, len(rows), _LINES_A_PAGE))
        self._pages = self._pages or [[]]

    def count(self) -> int:
        return len(self._pages)

    def read(self, index: int, _: OcrOptions | None = None) -> Page:
        page, rows = Page(0, "text-layer"), self._pages[index]
        for place, (row, source) in enumerate(rows):
            top = _MARGIN + place * _LEADING
            sides = [(left, top, left + width, top + _SIZE) for _, left, width, _ in row]
            words = [
                Word(text, box, 1.0, starts_cell)
                for (text, _, _, starts_cell), box in zip(row, boxes_within(A4, sides), strict=True)
            ]
            if words:
                line = Line(words, not rows[place - 1][0], is_typeset=True)
                page.lines.append(replace(line, heading_level=source.heading_level))
        before = self._pages[index - 1][-1][1] if index else SourceLine("")
        page.tables = list(_tables(page, rows, before))
        return page if index else replace(page, hidden_text=self._hidden_text)

    def image(self, index: int, longest_side: int) -> Image.Image:
        return PdfPart(PdfFile(words_as_pdf(self.read(index)))).image(0, longest_side)


def _tables(
    page: Page, rows: list[tuple[Row, SourceLine]], before: SourceLine
) -> Iterator[PageTable]:
    """`before` ended the page before. A row that runs over belongs to the page where it starts."""
    words, reached = list(page.words()), 0
    for _, group in groupby(rows, lambda each: id(each[1].table)):
        own = list(group)
        indexes = list(range(reached, reached := reached + sum(len(row) for row, _ in own)))
        if (table := own[0][1].table) and indexes:
            continues = before.table is table
            first = before.row + 1 if continues else 0
            box = Box.around(words[index].box for index in indexes)
            shown = table.rows[first : own[-1][1].row + 1]
            titles = min(len(shown), max(0, table.header_rows - first))
            yield PageTable(shown, titles, box, indexes, continues)


def words_as_pdf(page: Page) -> bytes:
    """Each word in its box, on A4. The font has the letters of Western Europe only."""
    canvas = Canvas(drawing := io.BytesIO(), A4)
    for word in page.words():
        box = word.box
        room = (box.right - box.left) * A4[0] / max(1, stringWidth(word.text, _FONT, _SIZE))
        canvas.setFont(_FONT, _SIZE if room > 0.99 else max(1, _SIZE * room))
        canvas.drawString(box.left * A4[0], (1 - box.bottom) * A4[1] + _DESCENT, word.text)
    canvas.showPage()
    canvas.save()
    return drawing.getvalue()


def _rows(text: str) -> Iterator[tuple[Row, SourceLine]]:
    """Blank lines count as one, and only between two others."""
    blank, has_begun, table, lefts = None, False, None, list[float]()
    for line in lines_in(text):
        if not line.text:
            blank = line
            continue
        if blank and has_begun:
            yield [], blank
        blank, has_begun = None, True
        if line.table is not table:
            table, lefts = line.table, _column_lefts(line.table.rows) if line.table else []
        cells = table.rows[line.row] if table and lefts else []
        is_whole_row = cells and " ".join(cells).split() == line.text.split()
        rows = [_in_columns(cells, lefts)] if is_whole_row else _wrapped(line.text)
        yield from ((row, line) for row in rows)


def _width(text: str) -> float:
    return sum(stringWidth(word, _FONT, _SIZE) + _SPACE for word in text.split())


def _column_lefts(rows: list[list[str]]) -> list[float]:
    """Empty if the table is wider than the page. Its cells then follow one another."""
    widths = (max(map(_width, column)) + _SIZE for column in zip(*rows, strict=False))
    *lefts, right = accumulate(widths, initial=0.0)
    return lefts if right <= _ROOM and len({*map(len, rows)}) == 1 else []


def _in_columns(cells: list[str], lefts: list[float]) -> Row:
    row: Row = []
    for cell, left in zip(cells, lefts, strict=True):
        for place, (text, start, width, _) in enumerate(next(_wrapped(cell))):
            row.append((text, left + start, width, place == 0 and bool(row)))
    return row


def _wrapped(line: str) -> Iterator[Row]:
    row: Row = []
    reached = 0.0
    for gap, text in re.findall(r"(\s*)(\S+)", line):
        width = min(_ROOM, stringWidth(text, _FONT, _SIZE))
        starts_cell = "\t" in gap or len(gap) > 2
        left = (reached + _SIZE) // _TAB * _TAB + _TAB if starts_cell else reached + _SPACE
        if row and left + width > _ROOM:
            yield row
            row = []
        left = left if row else 0
        row.append((text, _MARGIN + left, width, starts_cell and bool(row)))
        reached = left + width
    yield row
