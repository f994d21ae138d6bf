"""What a request runs in a page process. Unlike a job's tasks, these read the store themselves.

Their imports are local, so that the processes which merely name a task stay small.
"""

from pathlib import Path

from liasse.collector import without_collection
from liasse.documents.selection import Selection
from liasse.exports.style import ExportFormat, Report, Style
from liasse.jobs.tasks import decoded_pages, extract
from liasse.models.fields import Place
from liasse.models.guidance import Guidance
from liasse.models.lessons import Lesson
from liasse.models.page import ImageSize, Page
from liasse.models.papers import PaperSummary
from liasse.models.result import Result, ResultTable
from liasse.store.callers import Caller
from liasse.store.documents import input_file_of
from liasse.store.folders import description_of
from liasse.store.guidance import guidance_for
from liasse.store.incoming import open_nameless
from liasse.store.outcomes import read_result
from liasse.store.pages import counted_pages, read_page, saved_pages
from liasse.store.paths import Document, Folder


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

    return markdown_of(decoded_pages(saved_pages(document)))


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
