"""A document's own pages as a PDF, upright, with the words that OCR found laid over them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import pikepdf

from liasse.errors import LiasseError
from liasse.exports.image_pages import add_image_page
from liasse.exports.invisible_text import InvisibleText, remove_invisible_text
from liasse.models.page import Page, Word
from liasse.reading.document import PageSource, source_of, unpacked
from liasse.reading.formats.image import ImagePart
from liasse.reading.formats.pdf.part import PdfPart
from liasse.reading.part import Part
from liasse.store.documents import input_file_of
from liasse.store.pages import read_page, saved_page_count
from liasse.store.paths import Document


@contextmanager
def searchable(document: Document) -> Iterator[pikepdf.Pdf]:
    """The PDF, open: its pages' content is read from the original only as it is saved."""
    file, count = input_file_of(document), saved_page_count(document)
    with ExitStack() as files:
        try:
            first = unpacked(file).pages[0][0]
            # A PDF keeps its bookmarks, forms and attachments.
            pdf = files.enter_context(
                first.file.editable() if isinstance(first, PdfPart) else pikepdf.new()
            )
            if "/Collection" in pdf.Root:  # A portfolio's files follow as pages.
                del pdf.Root["/Collection"]
            text, opened = InvisibleText(pdf), {first: pdf}
            for number in range(1, count + 1):
                if (read := read_page(document, number)) is None:
                    raise LiasseError("interrupted.words")
                source = source_of(file, read, count)
                _overlay(pdf, _page_of(pdf, source, opened, files), text, read, source)
            text.finish()
            yield pdf
        except (pikepdf.PdfError, pikepdf.PasswordError, IndexError) as error:
            raise LiasseError("corrupt.pdf") from error


def _page_of(
    pdf: pikepdf.Pdf, source: PageSource, opened: dict[Part, pikepdf.Pdf], files: ExitStack
) -> pikepdf.Page:
    part, index = source.part, source.position
    if isinstance(part, ImagePart):
        try:
            return add_image_page(pdf, part, index)
        except LiasseError:  # The result warns of this page; a blank keeps the others' numbers.
            return pdf.add_blank_page()
    if isinstance(part, PdfPart):
        if part not in opened:
            opened[part] = files.enter_context(part.file.editable())
        if opened[part] is pdf:
            return pdf.pages[index]
        pdf.pages.append(opened[part].pages[index])
    return pdf.pages[-1]


def _overlay(
    pdf: pikepdf.Pdf, page: pikepdf.Page, text: InvisibleText, read: Page, source: PageSource
) -> None:
    def is_missing(word: Word) -> bool:
        in_font = len(word.text.encode("cp1252", "ignore")) == len(word.text)
        return bool(word.text) and (not in_font if source.is_typeset else word.by_ocr)

    if source.rotation:
        page.obj.Rotate = (int(page.obj.get("/Rotate", 0)) + source.rotation) % 360
    words = [
        (word, line.direction) for line in read.lines for word in line.words if is_missing(word)
    ]
    if words:
        remove_invisible_text(pdf, page)
        text.lay(page, words)
