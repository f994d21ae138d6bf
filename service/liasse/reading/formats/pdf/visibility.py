"""Whether characters show: the page is drawn without its text, then with theirs."""

import math
from collections import defaultdict

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from liasse.reading.formats.pdf.drawings import Drawing, Drawings, address_of
from liasse.reading.formats.pdf.glyphs import Glyph
from liasse.reading.formats.pdf.text_page import TextPage
from liasse.reading.runs import Sides

_PIXELS_A_POINT = 2
_MOST_PIXELS = 6_000_000
_FAINTEST_INK = 6
_MOST_RENDERINGS = 6
# A cover that leaves the tail of a digit hides it all the same.
_LEAST_SHOWN = 0.45


def unseen_glyphs(
    page: pdfium.PdfPage,
    text_page: TextPage,
    drawings: Drawings,
    doubtful: list[Drawing],
    glyphs: list[Glyph],
) -> set[int]:
    """The indexes of those that belong to a doubtful text, and leave no mark on the page."""
    handles = {address_of(text.handle): text.handle for text in doubtful}
    unseen: set[int] = set()
    boxes: dict[int, dict[int, Sides]] = defaultdict(dict)
    for glyph in glyphs:
        address = text_page.drawing_at(glyph.position)
        if address not in handles:
            continue
        if raw.FPDFTextObj_GetTextRenderMode(handles[address]) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            unseen.add(glyph.position)
        else:
            ink = text_page.ink(glyph.position)
            has_extent = min(ink[2] - ink[0], ink[3] - ink[1]) > 0.05
            boxes[address][glyph.position] = ink if has_extent else glyph.sides
    if boxes:
        view = _View(page, drawings, [box for each in boxes.values() for box in each.values()])
        for batch in _batches(boxes):
            marks = view.marks_of(batch)
            for address in batch:
                shown = {at: view.shows(marks, box) for at, box in boxes[address].items()}
                unseen |= _without_thin_signs(shown)
        drawings.show_only_text({address_of(text.handle) for text in drawings.texts})
    return unseen


def _without_thin_signs(shown: dict[int, bool]) -> set[int]:
    """A pale comma may leave no mark of its own, but it shows if both its neighbours do."""
    return {
        at
        for at, is_shown in shown.items()
        if not is_shown and not (shown.get(at - 1) and shown.get(at + 1))
    }


def _batches(boxes: dict[int, dict[int, Sides]]) -> list[set[int]]:
    """Texts that overlap are drawn apart, or the ink of one would pass for the other's."""
    addresses = list(boxes)
    each_box = [np.array(list(each.values())) for each in boxes.values()]
    starts = np.array([each[:, :2].min(0) for each in each_box])
    ends = np.array([each[:, 2:].max(0) for each in each_box])
    numbers = np.zeros(len(addresses), int)
    for index in range(1, len(addresses)):
        shared = np.minimum(ends[:index], ends[index]) - np.maximum(starts[:index], starts[index])
        taken = set(numbers[:index][(shared > 0.5).all(1)].tolist())
        numbers[index] = min(set(range(_MOST_RENDERINGS)) - taken, default=0)
    return [{addresses[i] for i in np.flatnonzero(numbers == each)} for each in set(numbers)]


class _View:
    """The part of a page that holds some boxes."""

    def __init__(self, page: pdfium.PdfPage, drawings: Drawings, boxes: list[Sides]) -> None:
        self._page, self._drawings = page, drawings
        self._crop = left, bottom, right, top = drawings.frame.margins_around(boxes, padding=20)
        width, height = drawings.frame.size
        area = max(1.0, (width - left - right) * (height - top - bottom))
        self._scale = min(_PIXELS_A_POINT, math.sqrt(_MOST_PIXELS / area))
        self._corner = math.ceil(left * self._scale), math.ceil(top * self._scale)
        self._ground = self._render(set())

    def _render(self, texts: set[int]) -> NDArray[np.uint8]:
        self._drawings.show_only_text(texts)
        return np.array(self._page.render(self._scale, crop=self._crop).to_numpy())

    def marks_of(self, texts: set[int]) -> NDArray[np.bool_]:
        drawn = self._render(texts)
        changed = np.maximum(drawn, self._ground) - np.minimum(drawn, self._ground) > _FAINTEST_INK
        return np.asarray(changed[..., 0] | changed[..., 1] | changed[..., 2])

    def shows(self, marks: NDArray[np.bool_], box: Sides) -> bool:
        left, top, right, bottom = (
            side * self._scale - corner for side, corner in zip(box, self._corner * 2, strict=True)
        )
        inside = marks[
            max(0, math.floor(top)) : max(0, math.ceil(bottom) + 1),
            max(0, math.floor(left)) : max(0, math.ceil(right)),
        ]
        columns, rows = np.count_nonzero(inside.any(0)), np.count_nonzero(inside.any(1))
        return bool(
            columns >= _LEAST_SHOWN * (right - left) and rows >= _LEAST_SHOWN * (bottom - top)
        )
