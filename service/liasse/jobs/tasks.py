"""What runs in a page process. Tasks return data; only the job's owner writes.

Their imports are local, so that the processes which merely name a task stay small.
"""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from liasse import __version__
from liasse.errors import LiasseError
from liasse.exports.style import Style
from liasse.file_format import InputFile
from liasse.models.page import decode_page, encode_page
from liasse.ocr_languages import require_installed
from liasse.reading.options import OcrOptions
from liasse.store.paths import Document, Folder


def warm_up() -> bool:
    """Take one step, and say whether there may be more."""
    return next(_warming_up, None) is not None


def _steps() -> Iterator[object]:
    from liasse.extraction import pipeline
    from liasse.reading import document

    yield pipeline.extract([])
    yield from document.warm_up_steps()


_warming_up = _steps()


def count_pages(source: InputFile, options: OcrOptions) -> int:
    from liasse.reading import document

    if options.lang:
        require_installed(options.lang)
    return document.count_pages(source)


def page_image(source: InputFile, number: int, rotation: int, longest_side: int) -> bytes:
    from liasse.reading import document

    return document.page_jpeg(source, number, rotation, longest_side)


def sample_papers() -> dict[str, bytes]:
    from liasse import sample

    return sample.papers()


def searchable_pdf(document: Document, output: Path) -> None:
    from liasse.exports.searchable import searchable

    with searchable(document) as pdf, output.open("wb") as file:
        pdf.save(file)


def export_folder(folder: Folder, kind: str, style: Style, output: Path) -> None:
    from liasse.exports.export import write_export

    write_export(folder, kind, style, output)


def read_pages(
    source: InputFile, numbers: list[int], options: OcrOptions
) -> tuple[list[bytes], bool]:
    """The first pages, up to one that is slow, and whether they were all quick."""
    from liasse.reading import document

    pages = []
    for number in numbers:
        started = time.monotonic()
        page = document.read_page(source, number, options)
        page.seconds = time.monotonic() - started
        pages.append(encode_page(page))
        if page.method != "text-layer":
            return pages, False
    return pages, True


@contextmanager
def _without_collection() -> Iterator[None]:
    """A long document is millions of objects, which the collector would walk again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collection()
def understand(source: InputFile, saved_pages: list[bytes], pipeline: str) -> dict[str, Any]:
    from liasse.extraction.pipeline import extract
    from liasse.reading import document

    started = time.monotonic()
    pages = [page for content in saved_pages if (page := decode_page(content))]
    if not any(page.method for page in pages):
        first = pages[0].warnings[0]
        raise LiasseError(first.code, first.message)
    findings = extract(pages, document.xml_files(source), pipeline)
    timings = {
        "pagesSeconds": round(sum(page.seconds for page in pages), 3),
        "understandingSeconds": round(time.monotonic() - started, 3),
    }
    return findings | {"timings": timings, "versions": {"liasse": __version__}}
