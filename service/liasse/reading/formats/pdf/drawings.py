"""What a PDF page draws, in the order in which it draws it."""

import ctypes
import struct
from collections.abc import Callable
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from msgspec import Struct, field
from pypdfium2 import raw

from liasse.reading.formats.pdf import calls
from liasse.reading.formats.pdf.frame import Frame
from liasse.reading.runs import Sides

_DEEPEST_FORM = 16
_FAR_AWAY = -1e5
_FLOATS, _COLOUR = struct.Struct("4f"), struct.Struct("4I")
_sides = (ctypes.c_float * 4)()
_side_pointers = [ctypes.byref(ctypes.c_float.from_buffer(_sides, 4 * i)) for i in range(4)]
_channels = (ctypes.c_uint * 4)()
_channel_pointers = [ctypes.byref(ctypes.c_uint.from_buffer(_channels, 4 * i)) for i in range(4)]


class Form(NamedTuple):
    """A group of drawings. Its matrix leads from their coordinates to the page's."""

    handle: Any
    matrix: pdfium.PdfMatrix
    parent: "Form | None"


class Drawing(Struct, eq=False):
    handle: Any
    type: int
    order: int
    form: Form | None


class Drawings(Struct):
    """They hold for as long as the page is open."""

    frame: Frame
    texts: list[Drawing] = field(default_factory=list)
    shapes: list[Drawing] = field(default_factory=list)
    """Paths, pictures and shadings."""

    @classmethod
    def of(cls, page: pdfium.PdfPage, frame: Frame) -> "Drawings":
        drawings, count = cls(frame), raw.FPDFPage_CountObjects(page.raw)
        drawings._collect(calls.page_drawing, page.raw, count, None, 0)
        return drawings

    def _collect(
        self, get: Callable[[Any, int], Any], holder: Any, count: int, form: Form | None, depth: int
    ) -> None:
        texts, shapes = self.texts, self.shapes
        handles = list(map(get, repeat(holder), range(count)))
        for handle, kind in zip(handles, map(calls.drawing_type, handles), strict=True):
            if kind != raw.FPDF_PAGEOBJ_FORM:
                drawing = Drawing(handle, kind, len(texts) + len(shapes), form)
                (texts if kind == raw.FPDF_PAGEOBJ_TEXT else shapes).append(drawing)
            elif depth < _DEEPEST_FORM:
                inner = Form(handle, matrix_of(handle, form), form)
                members = raw.FPDFFormObj_CountObjects(handle)
                self._collect(calls.form_drawing, handle, members, inner, depth + 1)

    def sides(self, drawing: Drawing) -> Sides:
        own = bounds(drawing.handle)
        return self.frame.sides(*(drawing.form.matrix.on_rect(*own) if drawing.form else own))

    def discard_texts(self, addresses: set[int]) -> None:
        """PDFium compares a text with those before it, active or not, so they also move away."""
        for text in self.texts:
            if address_of(text.handle) in addresses:
                raw.FPDFPageObj_SetIsActive(text.handle, False)
                raw.FPDFPageObj_Transform(text.handle, 1, 0, 0, 1, _FAR_AWAY, _FAR_AWAY)
        self.texts = [text for text in self.texts if address_of(text.handle) not in addresses]

    def show_only_text(self, addresses: set[int]) -> None:
        """For the renderings that follow. The file is not changed."""
        for text in self.texts:
            raw.FPDFPageObj_SetIsActive(text.handle, address_of(text.handle) in addresses)


def matrix_of(handle: Any, parent: Form | None) -> pdfium.PdfMatrix:
    raw.FPDFPageObj_GetMatrix(handle, own := raw.FS_MATRIX())
    matrix = pdfium.PdfMatrix.from_raw(own)
    return matrix.multiply(parent.matrix) if parent else matrix


def address_of(handle: Any) -> int:
    """Two handles on one object are not equal, but their addresses are."""
    return int.from_bytes(handle, "little")


def bounds(handle: Any) -> tuple[float, ...]:
    """Left, bottom, right and top, in the coordinates of the page or form that holds it."""
    calls.drawing_bounds(handle, *_side_pointers)
    return _FLOATS.unpack(_sides)


def fill_colour(handle: Any) -> tuple[int, ...] | None:
    """Red, green, blue and opacity, to 255."""
    is_known = calls.drawing_fill(handle, *_channel_pointers)
    return _COLOUR.unpack(_channels) if is_known else None
