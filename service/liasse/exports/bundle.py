"""A folder as one searchable PDF, with bookmarks and a numbered list of exhibits at the front."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import pikepdf
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from liasse.documents.contents import FolderContents
from liasse.documents.states import DocumentState
from liasse.errors import LiasseError
from liasse.exports.concatenation import Concatenation
from liasse.exports.searchable import searchable
from liasse.exports.style import Style
from liasse.locales.formatting import amount_text, date_text
from liasse.models.job import Failure
from liasse.models.papers import PaperSummary
from liasse.models.result import Pending

_MARGIN, _ROW, _ROWS_A_PAGE = 56, 30, 21


@dataclass(frozen=True)
class _Exhibit:
    number: str
    name: str
    note: str
    page: int | None = None
    """Its first, as an index into the pages that follow the list."""


def write_bundle(title: str, contents: FolderContents, style: Style, file: IO[bytes]) -> None:
    output = Concatenation(file)
    exhibits: list[_Exhibit] = []
    pages: list[int] = []
    for number, state in enumerate(contents.states, 1):
        added = _add(output, state) if state.result else []
        own = range(len(pages), len(pages) + len(added))
        exhibits += _exhibits(f"{number}.", state, own, contents, style)
        pages += added
    bookmarks = [
        (f"{each.number} {each.name}", pages[each.page])
        for each in exhibits
        if each.page is not None
    ]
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


def _exhibits(
    number: str, state: DocumentState, pages: range, contents: FolderContents, style: Style
) -> Iterator[_Exhibit]:
    """A document, and after it each of its papers if it has several."""

    def note(paper: PaperSummary) -> str:
        return _note(paper, style, is_copy=bool(contents.original_of(state, paper)))

    if not (pages and state.result):
        yield _Exhibit(number, state.file_name, _why_left_out(state, style))
    elif len(papers := state.result.papers) == 1:
        yield _Exhibit(number, state.file_name, note(papers[0]), pages[0])
    else:
        summary = f"{style.text('paper-count', count=len(papers))} · {len(pages)} p."
        yield _Exhibit(number, state.file_name, summary, pages[0])
        for paper in papers:
            name = f"{style.type_name(paper.type).capitalize()} {paper.value('number')}"
            first = pages[min(paper.first_page, len(pages)) - 1]
            yield _Exhibit(f"{number}{paper.id}", name.strip(), note(paper), first)


def _why_left_out(state: DocumentState, style: Style) -> str:
    entry = state.entry
    status = style.text("processing" if isinstance(entry, Pending) else "error")
    code = f", {entry.error.code}" if isinstance(entry, Failure) else ""
    return f"{style.text('left-out')} ({status}{code})"


def _note(paper: PaperSummary, style: Style, *, is_copy: bool) -> str:
    total = paper.value("total")
    parts = (
        style.type_name(paper.type),
        paper.value("seller"),
        date_text(paper.value("date"), style.lang),
        total and f"{amount_text(total, style.lang)} {paper.value('currency')}".strip(),
        f"{len(paper.pages)} p.",
        style.text("to-check") if paper.review == "to-check" and paper.fields else "",
        style.text("copy") if is_copy else "",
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

    list_length = math.ceil(len(exhibits) / _ROWS_A_PAGE)
    for first in range(0, max(1, len(exhibits)), _ROWS_A_PAGE):
        write(style.text("exhibits"), _MARGIN, 770, "Helvetica-Bold", 18)
        write(title, _MARGIN, 748, "Helvetica", 12, 0.3)
        canvas.setFont("Helvetica", 9)
        canvas.drawRightString(right, 722, style.text("page"))
        canvas.line(_MARGIN, 715, right, 715)
        for row, exhibit in enumerate(exhibits[first : first + _ROWS_A_PAGE]):
            top = 695 - row * _ROW
            write(exhibit.number, _MARGIN, top, "Helvetica-Bold", 10.5)
            write(exhibit.name, _MARGIN + 42, top, "Helvetica", 10.5)
            page = "–" if exhibit.page is None else str(list_length + exhibit.page + 1)
            canvas.drawRightString(right, top, page)
            write(exhibit.note, _MARGIN + 42, top - 11, "Helvetica", 8.5, 0.35)
        canvas.showPage()
    canvas.save()
    return io.BytesIO(drawing.getvalue())
