"""A page's characters, and where each stands."""

import ctypes
from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from liasse.reading.formats.pdf import calls
from liasse.reading.formats.pdf.characters import characters_of
from liasse.reading.formats.pdf.drawings import Drawings, address_of
from liasse.reading.runs import Sides

# PDFium writes here, since making a pointer costs half as much as the call.
_BOXES = np.zeros((512, 4), np.float32)
_BOX_POINTERS = [ctypes.byref(raw.FS_RECTF.from_buffer(row.data)) for row in _BOXES]


class TextPage:
    """It holds for as long as the page is open, and has only the texts that are then active."""

    def __init__(self, page: pdfium.PdfPage, drawings: Drawings) -> None:
        self._source = page.get_textpage()
        self.raw: Any = self._source.raw
        self.frame = drawings.frame
        self._font_names: dict[int, bytes] = {}
        self.characters = characters_of(self.raw)
        self.codes = np.frombuffer(self.characters.encode("utf-32-le", "surrogatepass"), np.uint32)
        self.moved = self._misplaced(drawings)
        """By position, the true left, bottom, right and top where PDFium gives wrong ones."""

    def _misplaced(self, drawings: Drawings) -> dict[int, tuple[float, ...]]:
        """It leaves out a form's matrix for `ActualText`, as browsers give for each ligature."""
        forms = {
            address_of(text.handle): text.form
            for text in drawings.texts
            if text.form and _has_actual_text(text.handle)
        }
        return {
            position: form.matrix.on_rect(*self._source.get_charbox(position))
            for position in range(len(self.characters) if forms else 0)
            if (form := forms.get(self.drawing_at(position)))
        }

    def drawing_at(self, position: int) -> int:
        """The address of the text that draws a character."""
        return address_of(calls.character_drawing(self.raw, position))

    def font_at(self, position: int) -> bytes:
        font = calls.text_font(calls.character_drawing(self.raw, position))
        if (key := address_of(font)) not in self._font_names:
            raw.FPDFFont_GetBaseFontName(font, name := ctypes.create_string_buffer(256), len(name))
            self._font_names[key] = name.value
        return self._font_names[key]

    def is_typed(self, position: int) -> bool:
        """PDFium adds spaces and line breaks of its own."""
        return not raw.FPDFText_IsGenerated(self.raw, position)

    def own_boxes(self, positions: Sequence[int]) -> NDArray[np.float64]:
        """A row for each character: the left, bottom, right and top that PDFium gives it."""
        boxes = np.empty((len(positions), 4))
        for first in range(0, len(positions), len(_BOXES)):
            some = positions[first : first + len(_BOXES)]
            list(map(calls.character_box, repeat(self.raw), some, _BOX_POINTERS))
            boxes[first : first + len(some)] = _BOXES[: len(some)]
        return boxes[:, [0, 3, 2, 1]]

    def sides(self, position: int) -> Sides:
        """Of the room that a character takes on its line."""
        box = self.moved.get(position) or self._source.get_charbox(position, loose=True)
        return self.frame.sides(*box)

    def ink(self, position: int) -> Sides:
        return self.frame.sides(*(self.moved.get(position) or self._source.get_charbox(position)))

    def origin(self, position: int) -> complex | None:
        """Where it starts on its baseline, if that is known."""
        x, y = ctypes.c_double(), ctypes.c_double()
        if position in self.moved or not raw.FPDFText_GetCharOrigin(self.raw, position, x, y):
            return None
        return complex(*self.frame.sides(x.value, y.value, x.value, y.value)[:2])


def _has_actual_text(handle: Any) -> bool:
    marks = (raw.FPDFPageObj_GetMark(handle, i) for i in range(calls.drawing_mark_count(handle)))
    return any(raw.FPDFPageObjMark_GetParamValueType(mark, b"ActualText") for mark in marks)
