"""What is asked of a file: how many pages, what is on this one, and what does it look like."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from liasse.errors import LiasseError
from liasse.file_format import Format, InputFile
from liasse.models.page import Page
from liasse.reading.formats.pdf.part import PdfPart
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions
from liasse.reading.part import Part
from liasse.reading.unpack import unpack


def warm_up_steps() -> Iterator[object]:
    """Load ahead, in short steps, what the first page of OCR would wait for."""
    from liasse.reading.ocr import networks, neural

    yield networks.detector()
    yield networks.orientation_classifier()
    yield from neural.warm_up_steps()


@lru_cache(maxsize=2)
def pages_of(file: InputFile) -> list[tuple[Part, int]]:
    """For each page, its part and its index there. A stored original never changes."""
    parts: list[Part]
    if file.content_type is not None and file.format is Format.HTML:
        from liasse.reading.formats.article import article_of

        parts = [TextPart(article_of(file.path.read_bytes(), file.content_type))]
    else:
        parts = unpack(file.path, file.format, file.password)
    return [(part, index) for part in parts for index in range(part.count())]


def count_pages(file: InputFile) -> int:
    return len(pages_of(file))


def xml_files(file: InputFile) -> list[bytes]:
    pdfs = [part for part, index in pages_of(file) if not index and isinstance(part, PdfPart)]
    # Of several PDFs in one e-mail, none speaks for the whole.
    return list(pdfs[0].xml_files()) if len(pdfs) == 1 else []


def read_page(file: InputFile, number: int, options: OcrOptions) -> Page:
    part, index = pages_of(file)[number - 1]
    page = part.read(index, options)
    warnings = [warning.model_copy(update={"page": number}) for warning in page.warnings]
    return replace(page, number=number, warnings=warnings)


def page_jpeg(file: InputFile, number: int, rotation: int, longest_side: int) -> bytes:
    if not 0 < number <= count_pages(file):
        raise LiasseError("not-found.page")
    part, index = pages_of(file)[number - 1]
    image = part.image(index, longest_side).rotate(-rotation, expand=True)
    image.info.clear()
    image.save(encoded := io.BytesIO(), "JPEG", quality=85)
    return encoded.getvalue()
