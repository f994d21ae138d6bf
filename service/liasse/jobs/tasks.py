"""What runs in a page process. Tasks return data; only the job's owner writes.

Their imports are local, so that the processes which merely name a task stay small.
"""

import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from liasse.collector import without_collection
from liasse.documents.selection import Selection
from liasse.errors import LiasseError, RelayedError
from liasse.exports.style import ExportFormat, Report, Style
from liasse.file_format import InputFile
from liasse.models.fields import Place
from liasse.models.guidance import Guidance
from liasse.models.lessons import Lesson
from liasse.models.page import ImageSize, Page, decode_page, encode_page
from liasse.models.papers import PaperSummary
from liasse.models.result import Extraction, Result, ResultTable, Timings
from liasse.ocr_languages import require_installed
from liasse.reading.options import OcrOptions
from liasse.store.callers import Caller
from liasse.store.documents import input_file_of
from liasse.store.folders import description_of
from liasse.store.guidance import guidance_for
from liasse.store.incoming import open_nameless
from liasse.store.outcomes import read_result
from liasse.store.pages import counted_pages, read_page, saved_pages
from liasse.store.paths import Document, Folder


def warm_up() -> bool:
    """Take one step, and say whether there may be more."""
    return next(_warm_up_steps, None) is not None


def _steps() -> Iterator[object]:
    from liasse.reading import document

    yield load_rules("")
    yield from document.warm_up_steps()


_warm_up_steps = _steps()


def count_pages(file: InputFile, options: OcrOptions) -> int:
    from liasse.reading import document

    if options.lang:
        require_installed(options.lang)
    return document.count_pages(file)


def read_pages(
    file: InputFile, numbers: list[int], options: OcrOptions
) -> tuple[list[bytes], bool]:
    """The first pages, up to one that is slow, and whether they were all quick."""
    from liasse.reading import document

    pages = []
    for number in numbers:
        started = time.monotonic()
        page = document.read_page(file, number, options)
        page.seconds = time.monotonic() - started
        pages.append(encode_page(page))
        if page.method != "text-layer":
            return pages, False
    return pages, True


def page_image(document: Document, number: int, size: ImageSize) -> bytes:
    from liasse.reading.document import page_jpeg

    saved, count = read_page(document, number), counted_pages(document)
    return page_jpeg(input_file_of(document), number, saved, count, size)


def sample_papers() -> dict[str, bytes]:
    from liasse import sample

    return sample.papers()


def searchable_pdf(document: Document, output: Path) -> None:
    from liasse.exports.searchable import searchable

    with searchable(document) as pdf, open_nameless(output) as file:
        pdf.save(file)


def markdown(document: Document) -> str:
    from liasse.exports.markdown.render import markdown_of

    return markdown_of(_decoded(saved_pages(document)))


def table_sheet(parts: list[ResultTable], output: Path) -> None:
    from liasse.exports.table_sheet import write_table

    with open_nameless(output) as file:
        write_table(parts, file)


def export_folder(
    folder: Folder,
    caller: Caller,
    selection: Selection | None,
    export_format: ExportFormat,
    style: Style,
    output: Path,
) -> Report | None:
    from liasse.exports.export import write_export

    with open_nameless(output) as file:
        return write_export(folder, caller, selection, export_format, style, file)


@cache
@without_collection()
def load_rules(spacy_model: str) -> Extraction:
    """Run them on nothing, so that loading them does not count against their time limit."""
    from liasse.extraction import pipeline
    from liasse.reading import document  # noqa: F401

    return pipeline.extract([], spacy_model=spacy_model)


@without_collection()
def extract(
    file: InputFile, saved: list[bytes], guidance: Guidance, spacy_model: str
) -> tuple[Extraction, Timings]:
    from liasse.extraction import pipeline
    from liasse.reading import document

    started, pages = time.monotonic(), _decoded(saved)
    unpacked = document.unpacked(file)
    # An earlier release may have saved other pages than those that the file gives today.
    files = unpacked.files if len(unpacked.pages) == len(pages) else []
    extraction = pipeline.extract(
        pages, unpacked.invoices, files=files, guidance=guidance, spacy_model=spacy_model
    )
    return extraction, _timings(pages, started)


@without_collection()
def assemble_text(saved: list[bytes]) -> tuple[Extraction, Timings]:
    from liasse.extraction.text import text_only
    from liasse.extraction.transcript import Transcript

    started, pages = time.monotonic(), _decoded(saved)
    return text_only(pages, Transcript(pages)), _timings(pages, started)


def extract_again(document: Document, spacy_model: str) -> tuple[Result, Guidance] | None:
    """Its stored result as today's guidance makes it, and that guidance."""
    stored, guidance = read_result(document.job, whole=True), guidance_for(document)
    if not isinstance(stored, Result):
        return None
    extraction, _ = extract(input_file_of(document), saved_pages(document), guidance, spacy_model)
    return stored.model_copy(update=dict(extraction)), guidance


@without_collection()
def place_values(
    document: Document, paper: PaperSummary, values: dict[str, str]
) -> dict[str, Place]:
    from liasse.extraction.locate import Locator
    from liasse.extraction.papers import FIELDS

    locator = Locator.of_pages(_pages_of(document, paper))
    return {
        name: paper.place_of(name, value) or locator.place(FIELDS[name], value)
        for name, value in values.items()
    }


@without_collection()
def lessons_of(document: Document, papers: list[PaperSummary]) -> dict[int, Lesson | None]:
    """Each by its paper's first page."""
    from liasse.extraction.one_paper import from_page_one
    from liasse.extraction.paper_type import Paper
    from liasse.extraction.suppliers.teaching import lesson_of

    client = description_of(document.folder).client
    return {
        each.first_page: lesson_of(Paper.of(from_page_one(_pages_of(document, each)), client), each)
        for each in papers
    }


def _pages_of(document: Document, paper: PaperSummary) -> list[Page]:
    return [page for number in paper.pages if (page := read_page(document, number))]


def _decoded(saved: list[bytes]) -> list[Page]:
    pages = [page for content in saved if (page := decode_page(content))]
    if len(pages) < len(saved):
        raise LiasseError("conflict.no-saved-pages")
    if not any(page.method for page in pages):
        first = pages[0].warnings[0]
        raise RelayedError(first.code, first.message)
    return pages


def _timings(pages: list[Page], started: float) -> Timings:
    return Timings(
        pages_seconds=round(sum(page.seconds for page in pages), 3),
        extraction_seconds=round(time.monotonic() - started, 3),
    )
