"""Reading bytes in the test's own process."""

import io

from liasse.extraction.pipeline import extract
from liasse.extraction.transcript import Transcript
from liasse.file_format import identify
from liasse.reading.options import OcrOptions
from liasse.reading.unpack import unpack


def pages_in(content, password=None, **options):
    found = unpacked(content, password)
    return [part.read(index, OcrOptions(**options)) for part, index in found.pages]


def unpacked(content, password=None):
    return unpack(content, identify(io.BytesIO(content)), password)


def text_in(content, **options):
    return Transcript(pages_in(content, **options)).text


def result_of(content, password=None):
    """The extraction, as JSON, with the warnings of unpacking."""
    found = unpacked(content, password)
    pages = pages_in(content, password)
    for number, page in enumerate(pages, 1):
        page.number = number
    pages[0].warnings += found.warnings
    return extract(pages, found.invoices, files=found.files).model_dump(mode="json")


def warnings_of(result):
    return [warning["code"] for warning in result["warnings"]]
