"""A page that needs OCR, with a warning where it could not be read well."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from liasse.models.page import Page
from liasse.models.problems import DocumentWarning
from liasse.reading.options import OcrOptions
from liasse.reading.runs import Run, Segment

_LEAST_CONFIDENCE = 0.75
_MOST_UNREAD = 0.3


class OcrResult(NamedTuple):
    runs: list[Run]
    unread: float
    """The share of the lines that could not be read."""
    segments: list[Segment]


def run_ocr(image: Image.Image, options: OcrOptions) -> OcrResult:
    # Processes that only draw pages stay small.
    from liasse.reading.ocr.recognition import recognise
    from liasse.reading.ocr.ruling import segments_on

    runs, unread = recognise(pixels := np.asarray(image.convert("L")), options)
    return OcrResult(runs, unread, segments_on(pixels, runs))


def with_quality_warnings(page: Page, image: Image.Image, unread: float) -> Page:
    if not page.lines and not _is_blank(image):
        page.warnings.append(DocumentWarning.of("no-text"))
    elif page.lines and (page.confidence < _LEAST_CONFIDENCE or unread > _MOST_UNREAD):
        page.warnings.append(DocumentWarning.of("low-confidence"))
    return page


def _is_blank(image: Image.Image) -> bool:
    coarse = np.asarray(image.convert("L").resize((100, 100), Image.Resampling.BOX))
    darkest, lightest = np.percentile(
        coarse[4:-4, 4:-4], (0.1, 99.9)
    )  # Without the edges' shadows.
    return bool(lightest - darkest < 16)
