"""Large grey words across a page, such as COPY, in which the detector loses the text beneath."""

import cv2
import numpy as np

from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, ink_and_paper

_LEAST_SIZE_RATIO = 1.8
_FEWEST_LINES = 4
# From 0, the ink of the text, to 1, the paper.
_DARK, _LIGHT = 0.3, 0.93


def find_watermarks(page: Pixels, strips: list[Strip]) -> list[Strip]:
    if len(strips) < _FEWEST_LINES:
        return []
    usual = _usual_thickness(strips)
    large = [strip for strip in strips if _is_large_word(strip, usual)]
    levels = ink_and_paper(page, strips) if large else (0, 0)
    return [strip for strip in large if _is_grey_across_text(page, strip, *levels)]


def _is_large_word(strip: Strip, usual_thickness: float) -> bool:
    """Or a huge letter. A pencilled page number is neither, and not worth a second reading."""
    size, is_word = strip.thickness / usual_thickness, strip.length > 2.5 * strip.thickness
    return size > _LEAST_SIZE_RATIO * (1 if is_word else 2)


def _usual_thickness(strips: list[Strip]) -> float:
    return float(np.median([strip.thickness for strip in strips]))


def _is_grey_across_text(page: Pixels, strip: Strip, ink: float, paper: float) -> bool:
    rows = round(2 * strip.thickness)
    levels = (strip.cut(page, rows, height=2, fit=float).pixels - ink) / max(1, paper - ink)
    dark = np.mean(levels < _DARK)
    grey = np.mean(levels < _LIGHT) - dark
    return bool(dark > 0.001 and grey > max(0.1, 3 * dark) and np.mean(levels >= _LIGHT) > 0.3)


def without_watermarks(page: Pixels, strips: list[Strip], watermarks: list[Strip]) -> Pixels:
    """Their strokes are broader than any of the text, so they are what a closing leaves."""
    band = np.zeros(page.shape, np.uint8)
    for mark in watermarks:
        reach = mark.along * 6 * mark.thickness  # The detector often finds only a part.
        start, end = (mark.path[0] - reach).astype(int), (mark.path[-1] + reach).astype(int)
        cv2.line(band, start.tolist(), end.tolist(), 1, round(4 * mark.thickness))
    ink, paper = ink_and_paper(page, strips)
    side = max(3, round(0.45 * _usual_thickness(strips)) | 1)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    ground = cv2.morphologyEx(page, cv2.MORPH_CLOSE, disc)
    is_grey = (band > 0) & (ground > ink + _DARK * (paper - ink))
    return np.where(is_grey, cv2.divide(page, ground, scale=paper), page)
