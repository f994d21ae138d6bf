"""What is asked of a file: how many pages, what is on this one, and what does it look like."""

import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from liasse.errors import LiasseError
from liasse.file_format import Format, InputFile, identify_file
from liasse.models.page import ImageSize, Page
from liasse.reading.formats.pdf.file import PdfFile
from liasse.reading.formats.pdf.part import PdfPart
from liasse.reading.options import OcrOptions
from liasse.reading.part import Part
from liasse.reading.unpack import Unpacked, unpack


class PageSource(NamedTuple):
    part: Part
    position: int
    rotation: int = 0
    is_typeset: bool = False


def warm_up_steps() -> Iterator[object]:
    """Load ahead, in short steps, what the first page of OCR would wait for."""
    from liasse.reading.formats import image  # noqa: F401
    from liasse.reading.ocr import networks, neural

    yield networks.detector()
    yield networks.orientation_classifier()
    yield from neural.warm_up_steps()


@lru_cache(maxsize=2)
def unpacked(file: InputFile) -> Unpacked:
    """A stored original never changes."""
    file_format = file.format
    if file_format is Format.HTML and file.content_type is not None:
        from liasse.reading.formats.html import article

        return Unpacked.of_text(article.read(file.path.read_bytes(), file.content_type))
    if file_format is Format.TEXT:  # An earlier release may have stored an e-invoice as such.
        with suppress(LiasseError):
            file_format = identify_file(file.path)
    return unpack(file.path, file_format, file.password)


def count_pages(file: InputFile) -> int:
    return len(unpacked(file).pages)


def read_page(file: InputFile, number: int, options: OcrOptions) -> Page:
    part, index = unpacked(file).pages[number - 1]
    page = part.read(index, options)
    found = [*(unpacked(file).warnings if number == 1 else ()), *page.warnings]
    warnings = [warning.model_copy(update={"page": number}) for warning in found]
    return replace(page, number=number, warnings=warnings)


def source_of(file: InputFile, saved: Page, saved_count: int | None) -> PageSource:
    """What shows a page that has been read, with its words where they were saved.

    An earlier release may have set a text otherwise, or found other files inside this one. Where
    the original's page is not surely the one that was read, the saved words are drawn instead.
    """
    from liasse.reading.formats.typeset import TextPart, words_as_pdf

    pages = unpacked(file).pages
    if saved.number <= len(pages):
        part, index = pages[saved.number - 1]
        is_same_page = saved_count in {None, len(pages)} or part is pages[0][0]
        if is_same_page and not isinstance(part, TextPart):
            return PageSource(part, index, saved.rotation)
    return PageSource(PdfPart(PdfFile(words_as_pdf(saved))), 0, is_typeset=True)


def page_jpeg(
    file: InputFile, number: int, saved: Page | None, saved_count: int | None, size: ImageSize
) -> bytes:
    if not saved and not 0 < number <= count_pages(file):
        raise LiasseError("not-found.page")
    source = (
        source_of(file, saved, saved_count)
        if saved
        else PageSource(*unpacked(file).pages[number - 1])
    )
    image = source.part.image(source.position, size.longest_side)
    if (longer := size.side_for(image.size)) > size.longest_side:
        image = source.part.image(source.position, longer)
    image = image.rotate(-source.rotation, expand=True)
    image.info.clear()
    image.save(encoded := io.BytesIO(), "JPEG", quality=85)
    return encoded.getvalue()
