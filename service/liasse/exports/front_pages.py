"""The lists at the front of a bundle, drawn as PDF pages."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

_MARGIN, _ROW, _ROWS_A_PAGE = 56, 30, 21
_RIGHT = A4[0] - _MARGIN
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class Entry:
    number: str
    name: str
    note: str
    last_column: str


def page_count(entry_count: int) -> int:
    return max(1, math.ceil(entry_count / _ROWS_A_PAGE))


def draw_list(title: str, subtitle: str, last_heading: str, entries: Sequence[Entry]) -> io.BytesIO:
    canvas = Canvas(drawing := io.BytesIO(), A4)
    widest = max((stringWidth(each.last_column, "Helvetica", 10.5) for each in entries), default=0)
    name_end = _RIGHT - widest - 10

    def write(
        text: str,
        left: float,
        top: float,
        font: str,
        size: float,
        grey: float = 0,
        end: float = _RIGHT,
    ) -> None:
        text = text[:_LONGEST_TEXT].encode("cp1252", "replace").decode("cp1252")
        while stringWidth(text, font, size) > end - left:
            text = text[:-2] + "…"
        canvas.setFont(font, size)
        canvas.setFillGray(grey)
        canvas.drawString(left, top, text)

    for first in range(0, max(1, len(entries)), _ROWS_A_PAGE):
        write(title, _MARGIN, 770, "Helvetica-Bold", 18)
        write(subtitle, _MARGIN, 748, "Helvetica", 12, 0.3)
        canvas.setFont("Helvetica", 9)
        canvas.drawRightString(_RIGHT, 722, last_heading)
        canvas.line(_MARGIN, 715, _RIGHT, 715)
        for row, entry in enumerate(entries[first : first + _ROWS_A_PAGE]):
            top = 695 - row * _ROW
            write(entry.number, _MARGIN, top, "Helvetica-Bold", 10.5)
            write(entry.name, _MARGIN + 42, top, "Helvetica", 10.5, end=name_end)
            canvas.drawRightString(_RIGHT, top, entry.last_column)
            write(entry.note, _MARGIN + 42, top - 11, "Helvetica", 8.5, 0.35)
        canvas.showPage()
    canvas.save()
    return io.BytesIO(drawing.getvalue())
