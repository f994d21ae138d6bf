"""A folder as one searchable PDF, with bookmarks and a numbered list of exhibits at the front."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import pikepdf

from liasse.documents.contents import FolderContents
from liasse.documents.states import DocumentState
from liasse.errors import LiasseError
from liasse.exports.checklist import ChecklistRow, caution, checklist_rows
from liasse.exports.concatenation import Concatenation
from liasse.exports.front_pages import Entry, draw_list, page_count
from liasse.exports.lettering import SEPARATOR
from liasse.exports.searchable import searchable
from liasse.exports.style import Style
from liasse.locales import translate
from liasse.locales.formatting import amount_text, date_text
from liasse.models.job import Failure
from liasse.models.papers import PaperSummary
from liasse.models.result import Pending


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
    for number, state in enumerate(contents.exhibits, 1):
        added = _add(output, state, _pages_left_out(state, contents)) if state.result else {}
        own = {page: index for index, page in enumerate(added, len(pages))}
        exhibits += _exhibits(f"{number}.", state, own, contents, style)
        pages += added.values()
    bookmarks = [
        (f"{each.number} {each.name}", pages[each.page])
        for each in exhibits
        if each.page is not None
    ]
    front: list[int] = []
    headings = []
    for heading, drawing in _front_lists(title, exhibits, contents, style):
        with pikepdf.open(drawing) as listed:
            drawn = output.add(listed)
        headings.append((heading, drawn[1]))
        front += drawn.values()
    output.finish(front + pages, [*headings, *bookmarks], title)


def _front_lists(
    title: str, exhibits: list[_Exhibit], contents: FolderContents, style: Style
) -> Iterator[tuple[str, io.BytesIO]]:
    """The exhibits, then a sale's checklist."""
    needs = [*map(_checklist_entry, checklist_rows(contents, style))]
    front_length = page_count(len(exhibits)) + (page_count(len(needs)) if contents.sale else 0)
    entries = [_entry(each, front_length) for each in exhibits]
    heading = style.text("exhibits")
    yield heading, draw_list(heading, title, style.text("page"), entries)
    if contents.sale:
        heading = translate("checklist.title", style.lang)
        yield (
            heading,
            draw_list(heading, caution(contents.sale, style), style.text("status"), needs),
        )


def _pages_left_out(state: DocumentState, contents: FolderContents) -> set[int]:
    papers = state.result.papers if state.result else ()
    others = (each for each in papers if not contents.is_chosen(state.document.hash, each.id))
    return {page for paper in others for page in paper.pages}


def _add(output: Concatenation, state: DocumentState, left_out: set[int]) -> dict[int, int]:
    try:
        with searchable(state.document) as pdf:
            if "/AcroForm" in pdf.Root:  # The form does not come along, so its values are drawn.
                pdf.generate_appearance_streams()
                pdf.flatten_annotations("all")
            if left_out:  # Pages may share one list of all the file's images.
                pdf.remove_unreferenced_resources()
            return output.add(pdf, left_out)
    except (LiasseError, FileNotFoundError):
        return {}


def _exhibits(
    number: str, state: DocumentState, pages: dict[int, int], contents: FolderContents, style: Style
) -> Iterator[_Exhibit]:
    """A document, and after it each of its papers if it has several.

    `pages` gives the place in the bundle of each of its pages, by number.
    """

    def note(paper: PaperSummary) -> str:
        return _note(paper, style, is_copy=bool(contents.original_of(state, paper)))

    places, papers = list(pages.values()), contents.chosen_papers(state)
    if not (pages and state.result):
        yield _Exhibit(number, state.file_name, _why_left_out(state, style))
    elif len(papers) == 1:
        yield _Exhibit(number, state.file_name, note(papers[0]), places[0])
    else:
        summary = f"{style.text('paper-count', count=len(papers))} · {len(pages)} p."
        yield _Exhibit(number, state.file_name, summary, places[0])
        for paper in papers:
            name = f"{style.type_title(paper.type)} {paper.value('number')}"
            first = pages.get(paper.first_page, places[-1])
            yield _Exhibit(f"{number}{paper.id}", name.strip(), note(paper), first)


def _why_left_out(state: DocumentState, style: Style) -> str:
    entry = state.entry
    status = style.text("processing" if isinstance(entry, Pending) else "error")
    cause = f" · {entry.error.explanation(style.lang)}" if isinstance(entry, Failure) else ""
    return f"{style.text('left-out')} ({status}){cause}"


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
    return SEPARATOR.join(filter(None, parts))


def _entry(exhibit: _Exhibit, front_length: int) -> Entry:
    page = "–" if exhibit.page is None else str(front_length + exhibit.page + 1)
    return Entry(exhibit.number, exhibit.name, exhibit.note, page)


def _checklist_entry(row: ChecklistRow) -> Entry:
    note = SEPARATOR.join(filter(None, [row.section, row.item.reason, *row.item.note.splitlines()]))
    return Entry(f"{row.exhibit}." if row.exhibit else "", row.item.label, note, row.state)
