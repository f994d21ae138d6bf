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
def pages_of(source: InputFile) -> list[tuple[Part, int]]:
    """For each page, its part and its index there. A stored original never changes."""
    parts: list[Part]
    if source.content_type is not None and source.format is Format.HTML:
        from liasse.reading.formats.article import article_of

        parts = [TextPart(article_of(source.path.read_bytes(), source.content_type))]
    else:
        parts = unpack(source.path, source.format, source.password)
    return [(part, index) for part in parts for index in range(part.count())]


def count_pages(source: InputFile) -> int:
    return len(pages_of(source))


def xml_files(source: InputFile) -> list[bytes]:
    pdfs = [part for part, index in pages_of(source) if not index and isinstance(part, PdfPart)]
    # Of several PDFs in one e-mail, none speaks for the whole.
    return list(pdfs[0].xml_files()) if len(pdfs) == 1 else []


def read_page(source: InputFile, number: int, options: OcrOptions) -> Page:
    part, index = pages_of(source)[number - 1]
    page = part.read(index, options)
    warnings = [replace(warning, page=number) for warning in page.warnings]
    return replace(page, number=number, warnings=warnings)


def page_jpeg(source: InputFile, number: int, rotation: int, longest_side: int) -> bytes:
    if not 0 < number <= count_pages(source):
        raise LiasseError("not-found", "This document has no such page. See its pageCount.")
    part, index = pages_of(source)[number - 1]
    image = part.image(index, longest_side).rotate(-rotation, expand=True)
    image.info.clear()
    image.save(encoded := io.BytesIO(), "JPEG", quality=85)
    return encoded.getvalue()
