"""Finding the lines of text on an image."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from liasse.reading.ocr import networks
from liasse.reading.ocr.networks import Pixels
from liasse.reading.ocr.scaling import scaled
from liasse.reading.ocr.strips import Strip

# The detector's cost is its area, so it sees letters no larger than it needs, and no margins.
_LETTER_PIXELS = 9
_MARGIN_PIXELS = 16
_MOST_PIXELS = 1_700_000
# It keeps 200 bytes for each pixel of the largest image that it has seen.
_MOST_PIXELS_AT_ONCE = 300_000
_OVERLAP = 32
_SIDE_UNIT = 32
_OVERVIEW_PIXELS = 4_500_000
# A blob this many times longer than it is thick shows its own direction.
_ELONGATED = 4
_CORE = 0.8
_FIRST_CHILD = 2


@dataclass(frozen=True)
class _Blob:
    points: NDArray[np.float64]
    probabilities: NDArray[np.float32]

    def axis(self) -> tuple[float, float]:
        """The angle of its length, from -45° to 135°, and its length over its thickness."""
        (thin, long), vectors = np.linalg.eigh(np.cov(self.points.T) + np.eye(2) / 12)
        angle = math.atan2(vectors[1, 1], vectors[0, 1])
        return (angle + math.pi / 4) % math.pi - math.pi / 4, math.sqrt(long / thin)

    def lines(self, angle: float) -> list["_Blob"]:
        """Itself, or the tightly set lines that touch in it: their cores lie one above another."""
        cells = (self.points - self.points.min(0)).astype(int)
        cores = np.zeros(cells.max(0) + 1, np.uint8)
        cores[*cells.T] = self.probabilities > _CORE
        count, labels = cv2.connectedComponents(cores, connectivity=4)
        if count <= 2:  # The ground and one core.
            return [self]
        along = self.points @ (math.cos(angle), math.sin(angle))
        lengths = [np.ptp(along[labels[*cells.T] == label]) for label in range(1, count)]
        if sum(lengths) < 1.4 * np.ptp(along):
            return [self]
        _, nearest = cv2.distanceTransformWithLabels(1 - cores, cv2.DIST_L2, 3)
        owners = nearest[*cells.T]
        parts = (owners == owner for owner in np.unique(owners))
        return [_Blob(self.points[part], self.probabilities[part]) for part in parts]

    def strip(self, angle: float, scale: float) -> Strip:
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        along, across = turn @ self.points.T
        start, end = along.min() - 0.5, along.max() + 0.5
        columns = (along - along.min() + 0.5).astype(int)
        counts = np.bincount(columns)
        thickness = max(1.0, float(np.median(counts)))
        degree = 0 if end - start < 4 * thickness else 1 if end - start < 20 * thickness else 3
        weights = np.sqrt(self.probabilities) * np.minimum(counts, thickness)[columns]
        middle = np.polynomial.Polynomial.fit(along, across, degree, domain=(start, end), w=weights)
        positions = np.linspace(start, end, 17)
        path = np.stack([positions, middle(positions)], axis=1) @ turn
        return Strip(path / scale, thickness / scale)


def find_strips(page: Pixels) -> list[Strip]:
    """Longest first. Each may still be upside down: only reading it tells."""
    marks = _marks(page)
    if not len(marks):
        return []
    probabilities, scale = _probabilities(page, marks)
    blobs = _blobs(probabilities)
    axes = [blob.axis() for blob in blobs]
    clear = [(angle, ratio) for angle, ratio in axes if ratio >= _ELONGATED] or [(0.0, 1.0)]
    usual = _weighted_median(*np.array(clear).T)
    angles = [angle if ratio >= _ELONGATED else usual for angle, ratio in axes]
    strips = [
        line.strip(angle, scale)
        for blob, angle in zip(blobs, angles, strict=True)
        for line in blob.lines(angle)
    ]
    return sorted(strips, key=lambda strip: -strip.length / strip.thickness)


def _weighted_median(values: NDArray[np.float64], weights: NDArray[np.float64]) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _marks(page: Pixels) -> NDArray[np.float64]:
    """Left, top, width and height of each patch of ink that could be a letter or a word."""
    shrink = math.ceil(math.sqrt(page.size / _OVERVIEW_PIXELS))
    small = cv2.GaussianBlur(scaled(page, 1 / shrink), (3, 3), 0)
    ink = cv2.adaptiveThreshold(
        small, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 12
    )
    # Light letters on a dark ground are the holes in a patch.
    outlines, tree = cv2.findContours(ink, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(each) for each in outlines], float).reshape(-1, 4)
    width, height = boxes[:, 2], boxes[:, 3]
    shaped = (height >= 4) & (width * height >= 20) & (width < 10 * height) & (height < 10 * width)
    for index in np.flatnonzero(shaped & (width > 1.5 * height)).tolist():
        # A wide hole with ink in it is a table's cell, and would pass for a very large letter.
        is_hole = cv2.contourArea(outlines[index], oriented=True) > 0
        shaped[index] = not (is_hole and tree[0, index, _FIRST_CHILD] >= 0)
    return np.asarray(boxes[shaped & (height < max(300, max(small.shape) / 6))] * shrink)


def _inked(starts: NDArray[np.float64], sizes: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    changes = np.zeros(count + 1, int)
    np.add.at(changes, (starts - _MARGIN_PIXELS).clip(0, count).astype(int), 1)
    np.add.at(changes, (starts + sizes + _MARGIN_PIXELS).clip(0, count).astype(int), -1)
    return np.flatnonzero(changes.cumsum()[:count])


def _probabilities(page: Pixels, marks: NDArray[np.float64]) -> tuple[NDArray[np.float32], float]:
    # Specks weigh little, and a table's cell no more than a few letters.
    weights = marks[:, 2].clip(None, np.percentile(marks[:, 2], 80))
    scale = min(2.0, _LETTER_PIXELS / _weighted_median(marks[:, 3], weights))
    while True:
        left, top, width, height = marks.T * scale
        rows = _inked(top, height, max(1, round(page.shape[0] * scale)))
        columns = _inked(left, width, max(1, round(page.shape[1] * scale)))
        if len(rows) * len(columns) <= _MOST_PIXELS and page.size * scale**2 <= 6 * _MOST_PIXELS:
            break
        scale *= 0.9
    small, kept = scaled(page, scale), np.ix_(rows, columns)
    probabilities = np.zeros(small.shape, np.float32)
    probabilities[kept] = _detected(small[kept])
    return probabilities, scale


def _detected(pixels: Pixels) -> NDArray[np.float32]:
    """In bands that overlap, all of one size, so that the network is compiled once."""
    rows, columns = pixels.shape
    count = min(math.ceil(pixels.size / _MOST_PIXELS_AT_ONCE), math.ceil(rows / (4 * _OVERLAP)))
    height = math.ceil((rows + (count - 1) * _OVERLAP) / count / _SIDE_UNIT) * _SIDE_UNIT
    padded = np.pad(pixels, ((0, max(0, height - rows)), (0, -columns % _SIDE_UNIT)), "edge")
    probabilities, reached = np.zeros(padded.shape, np.float32), 0
    for top in np.linspace(0, len(padded) - height, count).round().astype(int):
        seam, reached = (top + reached) // 2, top + height
        probabilities[seam:reached] = networks.detector()(padded[top:reached])[seam - top :]
    return probabilities[:rows, :columns]


def _blobs(probabilities: NDArray[np.float32]) -> list[_Blob]:
    marked = (probabilities > 0.3).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marked, connectivity=4)
    blobs = []
    for label, (left, top, width, height, area) in enumerate(stats):
        if label and area >= 6:
            ys, xs = np.nonzero(labels[top : top + height, left : left + width] == label)
            inside = probabilities[ys + top, xs + left]
            if inside.mean() >= 0.5:
                blobs.append(_Blob(np.stack([xs + left, ys + top], axis=1) + 0.5, inside))
    return blobs
