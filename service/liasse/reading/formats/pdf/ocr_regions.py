"""Where a PDF page may show text that its layer does not hold: pictures and outlines."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from liasse.reading.formats.pdf.text_layer import Frame
from liasse.reading.runs import Sides

# A rule or a frame has fewer segments than a letter, and a few rounded frames fewer than a word.
_LETTER_SEGMENTS = 10
_WORD_SEGMENTS = 60
_SMALLEST_SIDE_POINTS = 5
_DEEPEST_FORM = 16


def regions(page: pdfium.PdfPage, frame: Frame) -> list[Sides]:
    pictures: list[Sides] = []
    outlines: list[Sides] = []
    segments = 0
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        drawing = raw.FPDFPage_GetObject(page.raw, index)
        has_picture, count = False, 0
        for object_type, leaf in _leaves(drawing):
            has_picture |= object_type == raw.FPDF_PAGEOBJ_IMAGE
            if object_type == raw.FPDF_PAGEOBJ_PATH:
                own = raw.FPDFPath_CountSegments(leaf)
                count += own if own >= _LETTER_SEGMENTS else 0
        if (has_picture or count) and frame.shows(sides := frame.sides(*_bounds(drawing))):
            (pictures if has_picture else outlines).append(sides)
            segments += count
    # Some scanners cut a page into thin bands, so a picture is small only if it is so both ways.
    pictures = [s for s in pictures if max(s[2] - s[0], s[3] - s[1]) >= 3 * _SMALLEST_SIDE_POINTS]
    return pictures + (outlines if segments >= _WORD_SEGMENTS else [])


def _leaves(drawing: Any, depth: int = 0) -> Iterator[tuple[int, Any]]:
    object_type = raw.FPDFPageObj_GetType(drawing)
    if object_type != raw.FPDF_PAGEOBJ_FORM:
        yield object_type, drawing
    elif depth < _DEEPEST_FORM:
        for index in range(raw.FPDFFormObj_CountObjects(drawing)):
            yield from _leaves(raw.FPDFFormObj_GetObject(drawing, index), depth + 1)


def _bounds(drawing: Any) -> list[float]:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(drawing, *sides)
    return [side.value for side in sides]
