"""What a job runs in a page process. Tasks return data; only the job's owner writes.

Their imports are local, so that the processes which merely name a task stay small.
"""

import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from liasse.collector import without_collection
from liasse.errors import LiasseError, RelayedError
from liasse.file_format import InputFile
from liasse.models.guidance import Guidance
from liasse.models.lazy_page import decode_lazy_page
from liasse.models.page import Page, decode_page, encode_page
from liasse.models.result import Extraction, Timings
from liasse.ocr_languages import require_installed
from liasse.reading.options import OcrOptions
from liasse.store.files import read_if_present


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


@without_collection()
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


@cache
@without_collection()
def load_rules(spacy_model: str) -> Extraction:
    """Run them on nothing, so that loading them does not count against their time limit."""
    from liasse.extraction import pipeline
    from liasse.reading import document  # noqa: F401

    return pipeline.extract([], spacy_model=spacy_model)


@without_collection()
def extract(
    file: InputFile, saved: list[Path], guidance: Guidance, spacy_model: str
) -> tuple[Extraction, Timings]:
    from liasse.extraction import pipeline
    from liasse.reading import document

    started, pages = time.monotonic(), decoded_pages(saved, decode_lazy_page)
    unpacked = document.unpacked(file)
    # An earlier release may have saved other pages than those that the file gives today.
    files = unpacked.files if len(unpacked.pages) == len(pages) else []
    extraction = pipeline.extract(
        pages, unpacked.invoices, files=files, guidance=guidance, spacy_model=spacy_model
    )
    return extraction, _timings(pages, started)


@without_collection()
def assemble_text(saved: list[Path]) -> tuple[Extraction, Timings]:
    from liasse.extraction.text import text_only
    from liasse.extraction.transcript import Transcript

    started, pages = time.monotonic(), decoded_pages(saved)
    return text_only(pages, Transcript(pages)), _timings(pages, started)


def decoded_pages(
    saved: list[Path], decode: Callable[[bytes | None], Page | None] = decode_page
) -> list[Page]:
    pages = [page for path in saved if (page := decode(read_if_present(path)))]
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
