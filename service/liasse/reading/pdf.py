"""Opening and drawing PDF pages, with PDFium. It is not thread-safe: one thread a process."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
from PIL import Image

from liasse.errors import LiasseError, corrupt
from liasse.reading.source import Source

_DPI = 300
_MOST_PIXELS = 25_000_000


@contextmanager
def opened(source: Source) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(source.path, password=source.password)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise LiasseError(
                "encrypted", "This PDF is locked. Send it again with its password."
            ) from None
        raise corrupt("PDF") from error


def render(page: pdfium.PdfPage) -> Image.Image:
    width, height = page.get_size()
    scale = min(_DPI / 72, math.sqrt(_MOST_PIXELS / (width * height)))
    image: Image.Image = page.render(scale=scale).to_pil()
    return image
