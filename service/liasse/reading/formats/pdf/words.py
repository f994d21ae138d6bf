"""A text layer's words, and the runs that they form."""

import cmath
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, repeat
from typing import cast

import numpy as np
from numpy.typing import NDArray

from liasse.models.page import Method
from liasse.reading.formats.pdf import calls
from liasse.reading.formats.pdf.characters import LINE_END_HYPHEN, MEANINGLESS, spelled_out
from liasse.reading.formats.pdf.text_page import TextPage
from liasse.reading.runs import Run, Sides, Span, sides_around

# By code. The last, which is no space, stands for all that follow it.
_IS_SPACE = np.array([chr(code).isspace() for code in range(ord("\N{IDEOGRAPHIC SPACE}") + 2)])
_UNUSUAL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\ud800-\U0010ffff]")
_ENDS_OF_A_NUMBER = re.compile(r"\d(?=[^\d\s]{1,4}(?:\s|\Z))")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\d[^\s\x02]*")
_Boxes = NDArray[np.float64]
SMALL_PRINT = 0.88
"""Of the height of the line's letters, below which a digit may be a raised one."""
NARROW_GAP = 0.2
"""In heights of a line: narrower than any usual space."""
_WIDE_GAP = 0.75
_METHOD: Method = "text-layer"


class LayerWord(Span, frozen=True, gc=False):
    positions: Sequence[int]
    """Of its characters, among the page's."""
    is_garbled: bool
    is_uneven: bool = False
    """Its characters are not all of one size."""


@dataclass(slots=True)
class LayerRun(Run):
    font: bytes = b""
    is_garbled: bool = False
    has_narrow_gap: bool = False
    is_irregular: bool = False
    """Its words overlap or differ in size, so its characters deserve a look one by one."""

    @property
    def words(self) -> list[LayerWord]:
        """Its spans, which are all the layer's until a drawn bullet is added."""
        return cast("list[LayerWord]", self.spans)


def words_of(page: TextPage) -> list[LayerWord]:
    """A page has hundreds, so each step is taken for all of them at once."""
    # PDFium puts no line break after a hyphen at the end of a line.
    texts = page.characters.replace(LINE_END_HYPHEN, f"{LINE_END_HYPHEN} ").split()
    first_positions, last_positions = _ends_of_words(page.codes)
    starts, ends = first_positions.tolist(), (last_positions + 1).tolist()
    firsts, lasts = page.own_boxes(starts), page.own_boxes(last_positions.tolist())
    around = np.hstack([np.minimum(firsts, lasts)[:, :2], np.maximum(firsts, lasts)[:, 2:]])
    sides = page.frame.all_sides(around)
    positions = list(map(range, starts, ends))
    for index, own in enumerate(positions if page.moved else ()):
        if own[0] in page.moved or own[-1] in page.moved:
            sides[index] = sides_around(map(page.sides, own))

    boxes = zip(*sides.T.tolist(), strict=True)
    garbled = [each == 1 for each in map(calls.character_is_unmapped, repeat(page.raw), starts)]
    uneven = _are_uneven(page, texts, starts, firsts, lasts)
    words = list(
        map(LayerWord, texts, boxes, repeat(1.0), repeat(_METHOD), positions, garbled, uneven)
    )
    if _UNUSUAL.search(page.characters) or not unicodedata.is_normalized("NFC", page.characters):
        words = list(map(_spelled_out, words))
    return list(compress(words, page.frame.shows_each(sides).tolist()))


def _ends_of_words(codes: NDArray[np.uint32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of their first characters, and of their last."""
    is_first = ~_IS_SPACE.take(codes, mode="clip")
    is_last = is_first.copy()
    goes_on = is_first[:-1] & is_first[1:] & (codes[:-1] != ord(LINE_END_HYPHEN))
    is_first[1:] &= ~goes_on
    is_last[:-1] &= ~goes_on
    return is_first.nonzero()[0], is_last.nonzero()[0]


def _are_uneven(
    page: TextPage, texts: list[str], starts: list[int], firsts: _Boxes, lasts: _Boxes
) -> list[bool]:
    """Only numbers matter. `firsts` and `lasts` are the boxes of the characters at their ends."""
    uneven = [False] * len(texts)
    numbers = [bisect_right(starts, each.start()) - 1 for each in _NUMBER.finditer(page.characters)]
    for index, one, other in zip(
        numbers, firsts[numbers].tolist(), lasts[numbers].tolist(), strict=True
    ):
        (left, bottom, right, top), (left2, bottom2, right2, top2) = one, other
        if left2 < left or right2 < right or top2 != top or bottom2 != bottom:
            is_sideways = abs(top - top2) > abs(left - left2)
            uneven[index] = _differ(top - bottom, top2 - bottom2) or (
                is_sideways and _differ(right - left, right2 - left2)
            )
        elif digit := _ENDS_OF_A_NUMBER.search(texts[index]):
            [(_, bottom2, _, top2)] = page.own_boxes([starts[index] + digit.start()]).tolist()
            uneven[index] = _differ(top - bottom, top2 - bottom2)
    return uneven


def _spelled_out(word: LayerWord) -> LayerWord:
    text = word.text
    if text.isascii() and text.isprintable():
        return word
    return word_from(text, word.sides, word.positions, word.is_garbled, word.is_uneven)


def word_from(
    characters: str, sides: Sides, positions: Sequence[int], is_garbled: bool, is_uneven: bool
) -> LayerWord:
    text, meaningless = MEANINGLESS.subn("", spelled_out(characters))
    return LayerWord(text, sides, 1.0, _METHOD, positions, is_garbled or meaningless > 0, is_uneven)


def _differ(one: float, other: float) -> bool:
    return one < SMALL_PRINT * other or other < SMALL_PRINT * one


def angle_of(page: TextPage, position: int) -> float:
    return float(calls.character_angle(page.raw, position)) + cmath.phase(page.frame.turn)


def axis_of(sides: Sides, along: complex) -> tuple[complex, complex, float]:
    """The start and the end of the line through a box's middle, and its height across that."""
    left, top, right, bottom = sides
    length, height = right - left, bottom - top
    if abs(along.imag) > abs(along.real):
        length, height = height, length
    centre = complex(left + right, top + bottom) / 2
    return centre - along * length / 2, centre + along * length / 2, height


def runs_of(words: Iterable[LayerWord], page: TextPage) -> list[LayerRun]:
    runs: list[LayerRun] = []
    run, run_angle = None, 0.0
    for word in words:
        is_garbled, is_irregular = word.is_garbled, word.is_uneven
        left, top, right, bottom = word.sides
        height, middle = bottom - top, (top + bottom) / 2
        # Most words go straight on from the last, which spares asking for their angle.
        if run and not run_angle and height == run.height and middle == run.end.imag:
            is_spaced = NARROW_GAP * height <= left - run.end.real < _WIDE_GAP * height
            if is_spaced and word.text and not is_garbled and not is_irregular:
                run.spans.append(word)
                run.end = right + middle * 1j
                continue
            angle, start, end = 0.0, complex(left, middle), complex(right, middle)
            gap = start - run.end
        else:
            angle = angle_of(page, word.positions[0])
            start, end, height = axis_of(word.sides, along := cmath.rect(1, angle))
            gap = (start - run.end) / along if run else 0j
            if run and _differ(height, run.height) and abs(gap) < 0.7 * max(height, run.height):
                is_irregular |= bool(_DIGIT.search(run.spans[-1].text[-1:] + word.text[:1]))
                run.is_irregular |= is_irregular
        follows = abs(gap.imag) < 0.5 * height and abs(angle - run_angle) < 0.1
        goes_on = run is not None and follows and -height < gap.real < _WIDE_GAP * height
        if (not word.text or is_garbled) and _is_pictogram(word, run if goes_on else None):
            continue
        if not (run and goes_on):
            runs.append(run := LayerRun([], start, end, height))
            run_angle = angle
        elif gap.real < -0.1 * height:
            is_irregular = True
        elif gap.real < NARROW_GAP * height:
            run.has_narrow_gap = True
        run.spans.append(word)
        run.end = end
        if is_garbled or is_irregular:
            run.is_garbled |= is_garbled
            run.is_irregular |= is_irregular
    return runs


def _is_pictogram(word: LayerWord, run: LayerRun | None) -> bool:
    """A lone sign with no meaning is a bullet. After a number, it may be a currency's."""
    if not word.is_garbled:
        return True
    return len(word.positions) == 1 and not (run and run.spans[-1].text[-1:].isdigit())
