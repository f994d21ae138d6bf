"""A document's own pages as a PDF, upright, with the words that OCR found laid over them."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import pikepdf

from liasse.errors import LiasseError
from liasse.exports.image_pages import add_image_page
from liasse.exports.invisible_text import InvisibleText, remove_invisible_text
from liasse.models.page import Page, Word
from liasse.reading.document import pages_of
from liasse.reading.formats.image import ImagePart
from liasse.reading.formats.pdf.part import PdfPart
from liasse.reading.formats.typeset import TextPart
from liasse.reading.part import Part
from liasse.store.documents import input_file_of
from liasse.store.pages import read_page
from liasse.store.paths import Document


@contextmanager
def searchable(document: Document) -> Iterator[pikepdf.Pdf]:
    """The PDF, open: its pages' content is read from the original only as it is saved."""
    places = pages_of(input_file_of(document))
    with ExitStack() as files:
        try:
            first = places[0][0]
            # A lone PDF keeps its bookmarks, forms and attachments.
            pdf = files.enter_context(
                _opened(first) if isinstance(first, PdfPart) else pikepdf.new()
            )
            text, sources = InvisibleText(pdf), {id(first): pdf}
            for number, (part, index) in enumerate(places, 1):
                read = read_page(document, number)
                if read is None:
                    raise LiasseError("interrupted.words")
                page = _page_of(pdf, part, index, sources, files)
                _overlay(pdf, page, text, read, is_typeset=isinstance(part, TextPart))
            text.finish()
            yield pdf
        except (pikepdf.PdfError, pikepdf.PasswordError, IndexError) as error:
            raise LiasseError("corrupt.pdf") from error


def _opened(part: PdfPart) -> pikepdf.Pdf:
    content = part.from_header()
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    try:
        return pikepdf.open(file)
    except pikepdf.PasswordError:
        return pikepdf.open(file, password=part.password or "")


def _page_of(
    pdf: pikepdf.Pdf, part: Part, index: int, sources: dict[int, pikepdf.Pdf], files: ExitStack
) -> pikepdf.Page:
    if isinstance(part, ImagePart):
        try:
            return add_image_page(pdf, part, index)
        except LiasseError:  # The result warns of this page; a blank keeps the others' numbers.
            return pdf.add_blank_page()
    if isinstance(part, TextPart):
        pdf.pages.extend(files.enter_context(pikepdf.open(io.BytesIO(part.as_pdf(index)))).pages)
    elif isinstance(part, PdfPart):
        if id(part) not in sources:
            sources[id(part)] = files.enter_context(_opened(part))
        if sources[id(part)] is pdf:
            return pdf.pages[index]
        pdf.pages.append(sources[id(part)].pages[index])
    return pdf.pages[-1]


def _overlay(
    pdf: pikepdf.Pdf, page: pikepdf.Page, text: InvisibleText, read: Page, *, is_typeset: bool
) -> None:
    def is_missing(word: Word) -> bool:
        in_font = len(word.text.encode("cp1252", "ignore")) == len(word.text)
        return bool(word.text) and (word.by_ocr or (is_typeset and not in_font))

    if read.rotation:
        page.obj.Rotate = (int(page.obj.get("/Rotate", 0)) + read.rotation) % 360
    words = [
        (word, line.direction) for line in read.lines for word in line.words if is_missing(word)
    ]
    if words:
        remove_invisible_text(pdf, page)
        text.lay(page, words)
