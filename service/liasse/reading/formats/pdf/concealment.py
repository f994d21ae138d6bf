"""Which text of a page may not show. This draws nothing, so a plain page stays quick."""

import ctypes
from collections.abc import Callable, Iterator
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import raw

from liasse.reading.formats.pdf import calls
from liasse.reading.formats.pdf.drawings import (
    Drawing,
    Drawings,
    Form,
    address_of,
    bounds,
    fill_colour,
)
from liasse.reading.runs import Sides

_PAPER = (255, 255, 255, 255)
_CLEAR_CONTRAST = 60
# A rule or an underline hides no letter.
_THINNEST_COVER_POINTS = 2.5
_LEAST_OVERLAP_POINTS = 0.5
_RECTANGLE_SEGMENTS = 5
_SHAPES_AT_ONCE = 500
_PAINTED = frozenset({raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_STROKE})
_LAYER_MARK = "OC\0".encode("utf-16-le")


Colour = tuple[int, ...] | None


class _Cover(NamedTuple):
    drawing: Drawing
    sides: Sides
    colour: Colour


def doubtful_texts(drawings: Drawings, has_layers: Callable[[], bool]) -> list[Drawing]:
    """Those that are clipped, in a layer, transparent, covered, or the colour of their ground.

    Browsers draw each letter apart, so each question is put to all texts at once.
    """
    texts = drawings.texts
    handles = [text.handle for text in texts]
    modes = list(map(calls.text_mode, handles))
    doubtful = set(_Masks(has_layers).masked(texts, handles))
    doubtful.update(text for text, mode in zip(texts, modes, strict=True) if mode not in _PAINTED)

    inks, covers = list(map(fill_colour, handles)), list(_covers(drawings))
    grounds = {_PAPER, *(c.colour for c in covers if c.drawing.type == raw.FPDF_PAGEOBJ_PATH)}
    faint = {ink for ink in set(inks) if not all(_contrasts(ink, each) for each in grounds)}
    last_cover = covers[-1].drawing.order if covers else 0
    exposed = [i for i, text in enumerate(texts) if text.order < last_cover or inks[i] in faint]
    boxes = [drawings.sides(texts[index]) for index in exposed]
    for index, box, over in zip(exposed, boxes, _overlapping(covers, boxes), strict=True):
        text = texts[index]
        is_covered = bool(over) and over[-1].drawing.order > text.order
        if is_covered and modes[index] == raw.FPDF_TEXTRENDERMODE_CLIP:
            doubtful.discard(text)  # A picture or a gradient shows through its letters.
        elif is_covered or (inks[index] in faint and not _stands_out(inks[index], box, over)):
            doubtful.add(text)
    return sorted(doubtful, key=lambda text: text.order)


def _overlapping(covers: list[_Cover], boxes: list[Sides]) -> list[list[_Cover]]:
    """For each box, the shapes that paint there, in their order."""
    found: list[list[_Cover]] = [[] for _ in boxes]
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T
    for first in range(0, len(covers) if boxes else 0, _SHAPES_AT_ONCE):
        some = covers[first : first + _SHAPES_AT_ONCE]
        sides = np.array([cover.sides for cover in some]).T[:, :, None]
        across = np.minimum(sides[2], right) - np.maximum(sides[0], left) > _LEAST_OVERLAP_POINTS
        down = np.minimum(sides[3], bottom) - np.maximum(sides[1], top) > 0.3 * (bottom - top)
        for cover, box in np.argwhere(across & down).tolist():
            found[box].append(some[cover])
    return found


def _covers(drawings: Drawings) -> Iterator[_Cover]:
    fill, stroke, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    for shape in drawings.shapes:
        if raw.FPDFPath_GetDrawMode(shape.handle, fill, stroke) and not fill.value:
            raw.FPDFPageObj_GetStrokeWidth(shape.handle, width)
            if width.value < _THINNEST_COVER_POINTS:
                continue
        left, top, right, bottom = sides = drawings.sides(shape)
        if min(right - left, bottom - top) >= _THINNEST_COVER_POINTS:
            yield _Cover(shape, sides, fill_colour(shape.handle))


def _stands_out(ink: Colour, box: Sides, grounds: list[_Cover]) -> bool:
    for ground in reversed(grounds):
        handle = ground.drawing.handle
        if ground.drawing.type != raw.FPDF_PAGEOBJ_PATH:
            continue
        if not _contrasts(ink, ground.colour):
            return False
        is_plain = calls.path_segment_count(handle) <= _RECTANGLE_SEGMENTS
        is_solid = is_plain and not calls.drawing_is_transparent(handle)
        if is_solid and _contains(ground.sides, box):
            return True
    return _contrasts(ink, _PAPER)


def _contrasts(a: Colour, b: Colour) -> bool:
    if a is None or b is None:
        return False
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[2] - b[2])) >= _CLEAR_CONTRAST


def _contains(outer: tuple[float, ...], inner: tuple[float, ...]) -> bool:
    return (
        outer[0] - 1 <= inner[0]
        and outer[1] - 1 <= inner[1]
        and inner[2] <= outer[2] + 1
        and inner[3] <= outer[3] + 1
    )


class _Masks:
    """Clipping paths, layers and transparency, of a text and of the forms around it."""

    def __init__(self, has_layers: Callable[[], bool]) -> None:
        self._has_layers = has_layers
        self._rectangles: dict[int, tuple[float, ...] | None] = {}
        self._forms: dict[int, bool] = {}

    def masked(self, texts: list[Drawing], handles: list[Any]) -> Iterator[Drawing]:
        yield from compress(texts, map(calls.drawing_is_transparent, handles))
        clips = map(calls.clip_path_count, map(calls.drawing_clip, handles))
        for text, count in zip(texts, clips, strict=True):
            is_clipped = count > 0 and self._is_clipped(text.handle)
            if is_clipped or (text.form and self._form_may_hide(text.form)):
                yield text
        if any(map(calls.drawing_mark_count, handles)) and self._has_layers():
            yield from compress(texts, map(_is_in_layer, handles))

    def _form_may_hide(self, form: Form) -> bool:
        if id(form) not in self._forms:
            self._forms[id(form)] = (
                self._is_clipped(form.handle)
                or (fill_colour(form.handle) or _PAPER)[3] < _PAPER[3]
                or self._has_layers()  # PDFium does not tell which layer a form is in.
                or (form.parent is not None and self._form_may_hide(form.parent))
            )
        return self._forms[id(form)]

    def _is_clipped(self, handle: Any) -> bool:
        clip = calls.drawing_clip(handle)
        for index in range(calls.clip_path_count(clip)):
            key = address_of(calls.clip_segment(clip, index, 0))
            if key not in self._rectangles:
                self._rectangles[key] = _rectangle(clip, index)
            rectangle = self._rectangles[key]
            if rectangle is None or not _contains(rectangle, bounds(handle)):
                return True
        return False


def _rectangle(clip: Any, index: int) -> tuple[float, ...] | None:
    """None for a clipping path of any other shape."""
    count = raw.FPDFClipPath_CountPathSegments(clip, index)
    if count > _RECTANGLE_SEGMENTS + 1:
        return None
    x, y, points = ctypes.c_float(), ctypes.c_float(), set()
    for segment in range(count):
        raw.FPDFPathSegment_GetPoint(calls.clip_segment(clip, index, segment), x, y)
        points.add((round(x.value, 1), round(y.value, 1)))
    xs, ys = ({point[axis] for point in points} for axis in (0, 1))
    is_rectangle = (len(points), len(xs), len(ys)) == (4, 2, 2)
    return (min(xs), min(ys), max(xs), max(ys)) if is_rectangle else None


def _is_in_layer(handle: Any) -> bool:
    for index in range(calls.drawing_mark_count(handle)):
        name, length = (ctypes.c_ushort * 3)(), ctypes.c_ulong()
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(handle, index), name, 6, length)
        if bytes(name) == _LAYER_MARK:
            return True
    return False
