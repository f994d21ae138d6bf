"""A line of text on an image, at any angle and even curved, and how to cut it out straight."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from liasse.models.page import Method
from liasse.reading.ocr.networks import Pixels
from liasse.reading.runs import Run, Span

_WIDEST_CUT = 4000
# From the top of a "b" to the bottom of a "p", in thicknesses of a strip.
TEXT_HEIGHT = 1.9

Window = tuple[float, float]
"""From where to where along a strip."""
WHOLE = (-np.inf, np.inf)


class Token(NamedTuple):
    """A word that an engine read, and where along its strip."""

    text: str
    start: float
    end: float
    confidence: float
    method: Method


@dataclass(frozen=True)
class Cut:
    pixels: Pixels
    start: float
    end: float

    def position(self, column: float) -> float:
        """Where a column of these pixels lies along the strip."""
        return float(self.start + column / self.pixels.shape[1] * (self.end - self.start))


@dataclass(frozen=True)
class Strip:
    path: NDArray[np.float64]
    """Evenly spaced (x, y) points along the middle of the line, in the direction of reading."""
    thickness: float
    """Of the band that the detector marks: a little less than the height of an "x"."""

    @cached_property
    def length(self) -> float:
        return float(np.linalg.norm(self.path[-1] - self.path[0]))

    @cached_property
    def along(self) -> NDArray[np.float64]:
        return np.asarray((self.path[-1] - self.path[0]) / self.length)

    def reversed(self) -> Self:
        return replace(self, path=self.path[::-1])

    def cut(
        self,
        page: Pixels,
        rows: int,
        *,
        height: float,
        fit: Callable[[float], float],
        window: Window = WHOLE,
    ) -> Cut:
        """`height` thicknesses of the page as `rows` rows. `fit` adjusts the true width."""
        start = max(window[0], -self.thickness)
        end = min(window[1], self.length + self.thickness)
        zoom = rows / (height * self.thickness)
        columns = min(_WIDEST_CUT, max(16, round(fit((end - start) * zoom))))
        middle = self._points(start + (np.arange(columns) + 0.5) / columns * (end - start))
        across = (np.arange(rows) + 0.5 - rows / 2)[:, None] / zoom
        xs = middle[:, 0] - across * self.along[1] - 0.5
        ys = middle[:, 1] + across * self.along[0] - 0.5
        top = int(np.clip(ys.min() - 2, 0, page.shape[0] - 1))
        left = int(np.clip(xs.min() - 2, 0, page.shape[1] - 1))
        source = page[top : max(top, int(ys.max())) + 3, left : max(left, int(xs.max())) + 3]
        if zoom < 0.75:  # Or thin strokes would fall between the samples.
            source = cv2.GaussianBlur(source, (0, 0), min(8, 0.4 / zoom))
        places = (xs - left).astype(np.float32), (ys - top).astype(np.float32)
        pixels = cv2.remap(source, *places, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        return Cut(pixels, start, end)

    def windows_around(self, tokens: list[Token]) -> list[Window]:
        """Each reaches halfway to the next word."""
        middles = [(one.end + other.start) / 2 for one, other in pairwise(tokens)]
        edges = [-self.thickness, *middles, self.length + self.thickness]
        return list(pairwise(edges)) if tokens else []

    def runs(self, tokens: list[Token]) -> list[Run]:
        """The words in their places on the page, parted wherever a wide gap parts them."""
        height = self.thickness * TEXT_HEIGHT
        reach = np.abs(self.along[::-1]) * height / 2
        runs: list[Run] = []
        previous_end = -np.inf
        positions = np.array([(token.start, token.end) for token in tokens]).ravel()
        for token, ends in zip(tokens, self._points(positions).reshape(-1, 2, 2), strict=True):
            (left, top), (right, bottom) = ends.min(0) - reach, ends.max(0) + reach
            span = Span(token.text, (left, top, right, bottom), token.confidence, token.method)
            if token.start - previous_end > 1.5 * height:
                runs.append(Run([], complex(*ends[0]), 0, height))
            runs[-1].spans.append(span)
            runs[-1].end, previous_end = complex(*ends[1]), token.end
        return runs

    def _points(self, positions: NDArray[np.float64]) -> NDArray[np.float64]:
        known = np.arange(len(self.path)) * (self.length / (len(self.path) - 1))
        inside = np.stack([np.interp(positions, known, axis) for axis in self.path.T], axis=1)
        beyond = positions - positions.clip(0, self.length)
        return np.asarray(inside + beyond[:, None] * self.along)


def ink_and_paper(
    page: Pixels, strips: list[Strip], percentiles: tuple[float, float] = (2, 70)
) -> tuple[float, float]:
    """Their levels of grey, along the first few strips."""
    lines = [strip.cut(page, 32, height=2, fit=float).pixels for strip in strips[:3]]
    ink, paper = np.percentile(np.hstack(lines), percentiles)
    return float(ink), float(paper)
