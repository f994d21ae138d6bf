"""Reading bytes in the test's own process."""

import io

from liasse.formats import identify
from liasse.reading.options import Options
from liasse.reading.parts import parts_of
from liasse.understanding.transcript import Transcript


def pages_in(content, password=None, **options):
    parts = parts_of(content, identify(io.BytesIO(content)), password)
    return [part.read(i, Options(**options)) for part in parts for i in range(part.count())]


def text_in(content, **options):
    return Transcript(pages_in(content, **options)).text
