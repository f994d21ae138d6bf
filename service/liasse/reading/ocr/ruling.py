"""The straight lines on a scan: its rules, and the edges of its shaded areas."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.scaling import scaled
from liasse.reading.runs import Run, Segment

# The page is shrunk until a line of text is this high.
_LINE_PIXELS = 15
_LEAST_CONTRAST = 14
# In heights of a line: longer than any stroke of a letter.
_SHORTEST_HORIZONTAL, _SHORTEST_VERTICAL = 2.5, 1.15


def segments_on(page: Pixels, runs: list[Run]) -> list[Segment]:
    if len(runs) < 4:
        return []
    scale = min(1.0, _LINE_PIXELS / float(np.median([run.height for run in runs])))
    lines = np.array([run.end - run.start for run in runs])
    quarter = math.pi / 2
    slants = (np.angle(lines) + quarter / 2) % quarter - quarter / 2
    slant = float(
        np.quantile(slants, 0.5, weights=np.abs(lines) ** 2 + 1e-9, method="inverted_cdf")
    )
    small = scaled(page, scale)
    centre = complex(small.shape[1], small.shape[0]) / 2
    if abs(slant) > 0.001:
        turn = cv2.getRotationMatrix2D((centre.real, centre.imag), math.degrees(slant), 1)
        small = cv2.warpAffine(small, turn, small.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    else:
        slant = 0

    def on_page(point: complex) -> complex:
        return ((point - centre) * cmath.rect(1, slant) + centre) / scale

    is_sideways = np.abs(lines.imag).sum() > np.abs(lines.real).sum()
    lengths = [_SHORTEST_HORIZONTAL, _SHORTEST_VERTICAL][:: -1 if is_sideways else 1]
    horizontal = _horizontal(small, lengths[0])
    vertical = (
        (complex(a.imag, a.real), complex(b.imag, b.real))
        for a, b in _horizontal(cv2.transpose(small), lengths[1])
    )
    found = [(on_page(a), on_page(b)) for a, b in (*horizontal, *vertical)]
    return _outside_words(found, runs)


def _horizontal(image: Pixels, shortest: float) -> Iterator[Segment]:
    """Where the grey changes from above to below, the same way all along."""
    above, below = image[:-2], image[2:]
    length = np.ones((1, round(shortest * _LINE_PIXELS) | 1), np.uint8)
    edges: Any = np.zeros(above.shape, np.uint8)
    for change in (cv2.subtract(above, below), cv2.subtract(below, above)):
        marked = cv2.threshold(change, _LEAST_CONTRAST, 1, cv2.THRESH_BINARY)[1]
        edges |= cv2.morphologyEx(marked, cv2.MORPH_OPEN, length)
    edges = cv2.dilate(edges, np.ones((3, 1), np.uint8))
    for outline in cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        xs, ys = outline[:, 0].T
        left, right = int(xs.min()), int(xs.max())
        start, end = ys[xs <= left + 3], ys[xs >= right - 3]
        yield (
            complex(left, (start.min() + start.max()) / 2 + 1.5),
            complex(right + 1, (end.min() + end.max()) / 2 + 1.5),
        )


def _outside_words(segments: list[Segment], runs: list[Run]) -> list[Segment]:
    """The stems of large letters and the serifs of a word also make straight edges."""
    if not segments:
        return []
    left, top, right, bottom = np.array([span.sides for run in runs for span in run.spans]).T
    slack = 0.15 * np.minimum(right - left, bottom - top)

    def within(points: np.ndarray) -> np.ndarray:
        x, y = points.real[:, None], points.imag[:, None]
        is_across = (left - slack < x) & (x < right + slack)
        return np.asarray(is_across & (top - slack < y) & (y < bottom + slack))

    starts, ends = np.array(segments).T
    is_a_letters = (within(starts) & within(ends)).any(1)
    return [each for each, is_so in zip(segments, is_a_letters, strict=True) if not is_so]
