"""The straight lines of a PDF page: its rules and the edges of its shades. Its dots too."""

import ctypes
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pypdfium2 import raw

from liasse.reading.formats.pdf import calls
from liasse.reading.formats.pdf.drawings import Drawing, Drawings, fill_colour, matrix_of
from liasse.reading.runs import Segment, Sides

_THICKEST_RULE_POINTS = 3.5
_SHORTEST_POINTS = 3
_LARGEST_DOT_POINTS = 6
_RECTANGLE_SEGMENTS = 6
_MOST_SEGMENTS_OF_A_PATH = 2000
_MOST_SHAPES, _MOST_AREAS = 20_000, 1000
_PROBE_POINTS = 0.6
_WHITE = 0xFFFFFF


class Ruling(NamedTuple):
    segments: list[Segment]
    dots: list[Sides]


def ruling_of(drawings: Drawings) -> Ruling:
    dots: list[Sides] = []
    segments: list[Segment] = []
    areas: list[tuple[Sides, int]] = []
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for shape in drawings.shapes[:_MOST_SHAPES]:
        left, top, right, bottom = sides = drawings.sides(shape)
        thin, long = sorted((right - left, bottom - top))
        if long <= _LARGEST_DOT_POINTS and thin > max(2, 0.8 * long):
            dots += [sides] * (shape.type == raw.FPDF_PAGEOBJ_PATH)
        if long < _SHORTEST_POINTS:
            continue
        if thin <= _THICKEST_RULE_POINTS:
            segments.append(_axis(sides))
        elif raw.FPDFPath_GetDrawMode(shape.handle, fill, stroke):
            count = calls.path_segment_count(shape.handle)
            if fill.value and count <= _RECTANGLE_SEGMENTS:
                red, green, blue, _ = fill_colour(shape.handle) or (255, 255, 255, 255)
                areas.append((sides, red << 16 | green << 8 | blue))
            if (stroke.value or count > _RECTANGLE_SEGMENTS) and count <= _MOST_SEGMENTS_OF_A_PATH:
                segments += _straight_parts(shape, count, drawings)
    return Ruling(segments + _visible_edges(areas[:_MOST_AREAS]), dots)


def _axis(sides: Sides) -> Segment:
    left, top, right, bottom = sides
    if right - left > bottom - top:
        return complex(left, (top + bottom) / 2), complex(right, (top + bottom) / 2)
    return complex((left + right) / 2, top), complex((left + right) / 2, bottom)


def _straight_parts(shape: Drawing, count: int, drawings: Drawings) -> Iterator[Segment]:
    matrix, x, y = matrix_of(shape.handle, shape.form), ctypes.c_float(), ctypes.c_float()
    previous = 0j
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(shape.handle, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = complex(*drawings.frame.sides(*matrix.on_point(x.value, y.value) * 2)[:2])
        is_line = raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO
        if is_line and abs(point - previous) >= _SHORTEST_POINTS:
            yield previous, point
        previous = point


def _visible_edges(areas: list[tuple[Sides, int]]) -> list[Segment]:
    """Those with another colour on each side: word processors shade a cell line by line."""
    if not areas:
        return []
    left, top, right, bottom = np.array([sides for sides, _ in areas], np.float32).T
    colours = np.array([_WHITE, *(colour for _, colour in areas)])
    starts = np.concatenate(
        [left + 1j * top, left + 1j * bottom, left + 1j * top, right + 1j * top]
    )
    ends = np.concatenate(
        [right + 1j * top, right + 1j * bottom, left + 1j * bottom, right + 1j * bottom]
    )
    across = _PROBE_POINTS * 1j * (ends - starts) / np.abs(ends - starts)

    def colour_at(points: np.ndarray) -> np.ndarray:
        x, y = points.real[:, None], points.imag[:, None]
        inside = ((left <= x) & (x <= right) & (top <= y) & (y <= bottom))[:, ::-1]
        return colours[np.where(inside.any(1), len(areas) - inside.argmax(1), 0)]

    middles = (starts + ends) / 2
    shows = colour_at(middles + across) != colour_at(middles - across)
    return list(zip(starts[shows].tolist(), ends[shows].tolist(), strict=True))
