"""A folder as one searchable PDF, with bookmarks and a numbered list of exhibits at the front."""

import io
import math
from dataclasses import dataclass
from typing import IO

import pikepdf
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from liasse.documents.states import DocumentState
from liasse.errors import LiasseError
from liasse.exports.concatenation import Concatenation
from liasse.exports.searchable import searchable
from liasse.exports.style import Style
from liasse.locales.formatting import amount_text, date_text
from liasse.models.job import Failure
from liasse.models.result import Pending

_MARGIN, _ROW, _ROWS_A_PAGE = 56, 30, 21


@dataclass
class _Exhibit:
    number: int
    name: str
    note: str
    first_page: int | None = None


def write_bundle(title: str, states: list[DocumentState], style: Style, file: IO[bytes]) -> None:
    output, exhibits, bookmarks = Concatenation(file), [], []
    pages: list[int] = []
    list_length = max(1, math.ceil(len(states) / _ROWS_A_PAGE))
    for number, state in enumerate(states, 1):
        added = _add(output, state) if state.result else []
        exhibit = _Exhibit(number, state.file_name, _note(state, style, is_included=bool(added)))
        exhibits.append(exhibit)
        if added:
            exhibit.first_page = list_length + len(pages) + 1
            bookmarks.append((f"{number}. {exhibit.name}", added[0]))
            pages += added
    with pikepdf.open(_list_of(title, exhibits, style)) as listed:
        front = output.add(listed)
    output.finish(front + pages, [(style.text("exhibits"), front[0]), *bookmarks], title)


def _add(output: Concatenation, state: DocumentState) -> list[int]:
    try:
        with searchable(state.document) as pdf:
            if "/AcroForm" in pdf.Root:  # The form does not come along, so its values are drawn.
                pdf.generate_appearance_streams()
                pdf.flatten_annotations("all")
            return output.add(pdf)
    except (LiasseError, FileNotFoundError):
        return []


def _note(state: DocumentState, style: Style, *, is_included: bool) -> str:
    entry, result = state.entry, state.result
    if not (is_included and result):
        status = style.text("processing" if isinstance(entry, Pending) else "error")
        code = f", {entry.error.code}" if isinstance(entry, Failure) else ""
        return f"{style.text('left-out')} ({status}{code})"
    total = result.value("total")
    parts = (
        style.type_name(result.document_type),
        result.value("seller"),
        date_text(result.value("date"), style.lang),
        total and f"{amount_text(total, style.lang)} {result.value('currency')}",
        f"{result.page_count} p.",
    )
    return " · ".join(filter(None, parts))


def _list_of(title: str, exhibits: list[_Exhibit], style: Style) -> io.BytesIO:
    canvas, right = Canvas(drawing := io.BytesIO(), A4), A4[0] - _MARGIN

    def write(text: str, left: float, top: float, font: str, size: float, grey: float = 0) -> None:
        text = text[:200].encode("cp1252", "replace").decode("cp1252")
        while stringWidth(text, font, size) > right - 40 - left:
            text = text[:-2] + "…"
        canvas.setFont(font, size)
        canvas.setFillGray(grey)
        canvas.drawString(left, top, text)

    for first in range(0, max(1, len(exhibits)), _ROWS_A_PAGE):
        write(style.text("exhibits"), _MARGIN, 770, "Helvetica-Bold", 18)
        write(title, _MARGIN, 748, "Helvetica", 12, 0.3)
        canvas.setFont("Helvetica", 9)
        canvas.drawRightString(right, 722, style.text("page"))
        canvas.line(_MARGIN, 715, right, 715)
        for row, exhibit in enumerate(exhibits[first : first + _ROWS_A_PAGE]):
            top = 695 - row * _ROW
            write(f"{exhibit.number}.", _MARGIN, top, "Helvetica-Bold", 10.5)
            write(exhibit.name, _MARGIN + 32, top, "Helvetica", 10.5)
            canvas.drawRightString(right, top, str(exhibit.first_page or "–"))
            write(exhibit.note, _MARGIN + 32, top - 11, "Helvetica", 8.5, 0.35)
        canvas.showPage()
    canvas.save()
    return io.BytesIO(drawing.getvalue())
