"""What is asked of a file: how many pages, what is on this one, and what does it look like."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from liasse.errors import LiasseError
from liasse.formats import Format, Source
from liasse.pages import Page
from liasse.reading.options import Options
from liasse.reading.part import Part
from liasse.reading.parts import parts_of
from liasse.reading.pdf.part import PdfPart
from liasse.reading.written.typeset import TextPart


def warming_up() -> Iterator[object]:
    """Load ahead, in short steps, what the first page of OCR would wait for."""
    from liasse.reading.ocr import networks, neural

    yield networks.detector()
    yield networks.flip_judge()
    yield from neural.warming_up()


@lru_cache(maxsize=2)
def pages_of(source: Source) -> list[tuple[Part, int]]:
    """For each page, its part and its index there. A stored original never changes."""
    parts: list[Part]
    if source.served_as is not None and source.format is Format.HTML:
        from liasse.reading.written.article import article_of

        parts = [TextPart(article_of(source.path.read_bytes(), source.served_as))]
    else:
        parts = parts_of(source.path, source.format, source.password)
    return [(part, index) for part in parts for index in range(part.count())]


def count_pages(source: Source) -> int:
    return len(pages_of(source))


def xml_files(source: Source) -> list[bytes]:
    pdfs = [part for part, index in pages_of(source) if not index and isinstance(part, PdfPart)]
    # Of several PDFs in one e-mail, none speaks for the whole.
    return list(pdfs[0].xml_files()) if len(pdfs) == 1 else []


def read_page(source: Source, number: int, options: Options) -> Page:
    part, index = pages_of(source)[number - 1]
    page = part.read(index, options)
    warnings = [replace(warning, page=number) for warning in page.warnings]
    return replace(page, number=number, warnings=warnings)


def page_jpeg(source: Source, number: int, rotation: int, longest_side: int) -> bytes:
    if not 0 < number <= count_pages(source):
        raise LiasseError("not-found", "This document has no such page. See its pageCount.")
    part, index = pages_of(source)[number - 1]
    image = part.image(index, longest_side).rotate(-rotation, expand=True)
    image.info.clear()
    image.save(encoded := io.BytesIO(), "JPEG", quality=85)
    return encoded.getvalue()
