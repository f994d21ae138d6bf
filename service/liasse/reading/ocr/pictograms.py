"""Logos and bullets that the engines read as digits. Their ink has not the shape of one."""

import re

import cv2
import numpy as np

from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.strips import Strip, Token

_SUSPECT = re.compile(r"[0-9][0-9:.]?|[oO][0-9]|[0-9][oO]")
_ROUND_DIGITS = frozenset("089")
_SURE = 0.995
_HEIGHT = 4
_SMALLEST_PIXELS = 10
# Of the widest disc that fits in the ink, to the mark's size: 1 for a square, 0.3 for a bold digit.
_SOLID = 0.55


def without_pictogram(page: Pixels, strip: Strip, tokens: list[Token]) -> list[Token]:
    """One stands alone, or starts its line."""
    is_suspect = tokens and _SUSPECT.fullmatch(tokens[0].text) and tokens[0].confidence < _SURE
    return tokens[1:] if is_suspect and _is_pictogram(page, strip, tokens) else tokens


def _is_pictogram(page: Pixels, strip: Strip, tokens: list[Token]) -> bool:
    token, margin = tokens[0], 1.2 * strip.thickness
    end = min([token.end + margin, *(following.start for following in tokens[1:2])])
    rows = max(8, round(_HEIGHT * strip.thickness))
    window = token.start - margin, max(end, token.end)
    pixels = strip.cut(page, rows, height=_HEIGHT, fit=float, window=window).pixels
    _, ink = cv2.threshold(pixels, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    if np.mean([ink[0], ink[-1]]) > 0.5:  # Light on dark.
        ink = 1 - ink
    depths = cv2.distanceTransform(np.pad(ink, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    odd = usual = 0
    for label, (_, top, width, height, area) in enumerate(stats):
        if not label or top > 0.62 * rows or top + height < 0.38 * rows:
            continue  # Of another line.
        if width == ink.shape[1]:  # The ground: a dark band nearby has passed for the paper.
            return False
        is_solid = 2 * depths[labels == label].max() > _SOLID * max(width, height)
        is_round = token.text in _ROUND_DIGITS and 0.92 < width / height < 1.12
        if height >= _SMALLEST_PIXELS and (is_solid or is_round):
            odd += area
        else:
            usual += area
    return odd > 2 * usual
