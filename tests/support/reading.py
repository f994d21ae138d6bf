"""Reading bytes in the test's own process."""

import io

from liasse.extraction.transcript import Transcript
from liasse.file_format import identify
from liasse.reading.options import OcrOptions
from liasse.reading.unpack import unpack


def pages_in(content, password=None, **options):
    parts = unpack(content, identify(io.BytesIO(content)), password)
    return [part.read(i, OcrOptions(**options)) for part in parts for i in range(part.count())]


def text_in(content, **options):
    return Transcript(pages_in(content, **options)).text
