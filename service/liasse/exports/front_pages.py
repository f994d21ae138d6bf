"""The lists at the front of a bundle, drawn as PDF pages."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from liasse.exports.lettering import draw_text

_MARGIN, _ROW, _ROWS_A_PAGE = 56, 30, 21
_RIGHT = A4[0] - _MARGIN


@dataclass(frozen=True)
class Entry:
    number: str
    name: str
    note: str
    last_column: str


def page_count(entry_count: int) -> int:
    return max(1, math.ceil(entry_count / _ROWS_A_PAGE))


def draw_list(title: str, subtitle: str, last_heading: str, entries: Sequence[Entry]) -> io.BytesIO:
    """What people wrote goes in the subtitle, the names and the notes, which take any script."""
    canvas = Canvas(drawing := io.BytesIO(), A4)
    widest = max((stringWidth(each.last_column, "Helvetica", 10.5) for each in entries), default=0)
    name_end = _RIGHT - widest - 10

    def write(text: str, left: float, top: float, size: float, grey: float, end: float) -> None:
        canvas.setFillGray(grey)
        draw_text(canvas, text, left, top, size, end)
        canvas.setFillGray(0)

    for first in range(0, max(1, len(entries)), _ROWS_A_PAGE):
        canvas.setFont("Helvetica-Bold", 18)
        canvas.drawString(_MARGIN, 770, title)
        write(subtitle, _MARGIN, 748, 11, 0.3, _RIGHT)
        canvas.setFont("Helvetica", 9)
        canvas.drawRightString(_RIGHT, 722, last_heading)
        canvas.line(_MARGIN, 715, _RIGHT, 715)
        for row, entry in enumerate(entries[first : first + _ROWS_A_PAGE]):
            top = 695 - row * _ROW
            canvas.setFont("Helvetica-Bold", 10.5)
            canvas.drawString(_MARGIN, top, entry.number)
            canvas.setFont("Helvetica", 10.5)
            canvas.drawRightString(_RIGHT, top, entry.last_column)
            write(entry.name, _MARGIN + 42, top, 10, 0, name_end)
            write(entry.note, _MARGIN + 42, top - 11, 8, 0.35, _RIGHT)
        canvas.showPage()
    canvas.save()
    return io.BytesIO(drawing.getvalue())
