"""A page that needs OCR, with a warning where it could not be read well."""

import numpy as np
from PIL import Image

from liasse.models.page import DocumentWarning, Page
from liasse.reading.options import OcrOptions
from liasse.reading.runs import Run

_LEAST_CONFIDENCE = 0.75
_MOST_UNREAD = 0.3
_AGAIN = "Scan or photograph it again, flat, sharp and well lit."


def run_ocr(image: Image.Image, options: OcrOptions) -> tuple[list[Run], float]:
    """The words on an image, and the share of its lines that could not be read."""
    from liasse.reading.ocr.routing import recognise  # Processes that only draw pages stay small.

    return recognise(np.asarray(image.convert("L")), options)


def with_quality_warnings(page: Page, image: Image.Image, unread: float) -> Page:
    if not page.lines and not _is_blank(image):
        message = f"No text could be read on this page. If it has some: {_AGAIN.lower()}"
        page.warnings.append(DocumentWarning("no-text", message))
    elif page.lines and (page.confidence < _LEAST_CONFIDENCE or unread > _MOST_UNREAD):
        message = f"This page is hard to read, and words may be wrong or missing. {_AGAIN}"
        page.warnings.append(DocumentWarning("low-confidence", message))
    return page


def _is_blank(image: Image.Image) -> bool:
    coarse = np.asarray(image.convert("L").resize((100, 100), Image.Resampling.BOX))
    darkest, lightest = np.percentile(
        coarse[4:-4, 4:-4], (0.1, 99.9)
    )  # Without the edges' shadows.
    return bool(lightest - darkest < 16)
