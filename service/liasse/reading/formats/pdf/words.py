"""A text layer's words, and the runs that they form."""

import cmath
import ctypes
import re
import struct
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pypdfium2 import raw

from liasse.reading.formats.pdf.characters import MEANINGLESS, spelled_out
from liasse.reading.formats.pdf.text_page import TextPage
from liasse.reading.runs import Run, Sides, Span, sides_around

# PDFium puts no line break after a hyphen at the end of a line.
_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")
_UNUSUAL = re.compile(r"[^\t\n\r -~\xa0-\xac\xae-\ud7ff]")
_ENDS_OF_A_NUMBER = re.compile(r"\d(?=[^\d\s]{1,4}(?:\s|\Z))")
_DIGIT = re.compile(r"\d")
_RECTANGLES = struct.Struct("8f")
SMALL_PRINT = 0.88
"""Of the height of the line's letters, below which a digit may be a raised one."""
NARROW_GAP = 0.2
"""In heights of a line: narrower than any usual space."""


@dataclass(slots=True)
class LayerWord:
    span: Span
    positions: Sequence[int]
    """Of its characters, among the page's."""
    is_garbled: bool
    is_uneven: bool = False
    """Its characters are not all of one size."""


@dataclass(slots=True)
class LayerRun(Run):
    words: list[LayerWord] = field(default_factory=list)
    font: bytes = b""
    is_garbled: bool = False
    has_narrow_gap: bool = False
    is_irregular: bool = False
    """Its words overlap or differ in size, so its characters deserve a look one by one."""


def words_of(page: TextPage) -> Iterator[LayerWord]:
    text_page, characters, frame = page.raw, page.characters, page.frame
    rectangles = (raw.FS_RECTF * 2)()
    one, other = (ctypes.byref(each) for each in rectangles)
    is_plain = not _UNUSUAL.search(characters) and unicodedata.is_normalized("NFC", characters)
    for match in _WORD.finditer(characters):
        (first, end), text = match.span(), match[0]
        raw.FPDFText_GetLooseCharBox(text_page, first, one)
        raw.FPDFText_GetLooseCharBox(text_page, end - 1, other)
        left, top, right, bottom, left2, top2, right2, bottom2 = _RECTANGLES.unpack(rectangles)
        is_uneven = False
        if left2 < left or right2 < right or top2 != top or bottom2 != bottom:
            has_two_sizes = _differ(top - bottom, top2 - bottom2) or _differ_sideways(rectangles)
            is_uneven = has_two_sizes and bool(_DIGIT.search(text))
            left, right2 = min(left, left2), max(right, right2)
            top, bottom = max(top, top2), min(bottom, bottom2)
        elif not text.isalpha() and (digit := _ENDS_OF_A_NUMBER.search(text)):
            raw.FPDFText_GetLooseCharBox(text_page, first + digit.start(), other)
            is_uneven = _differ(top - bottom, rectangles[1].top - rectangles[1].bottom)
        sides = frame.sides(left, bottom, right2, top)
        if page.moved and (first in page.moved or end - 1 in page.moved):
            sides = sides_around(map(page.sides, range(first, end)))
        if frame.shows(sides):
            is_garbled = raw.FPDFText_HasUnicodeMapError(text_page, first) == 1
            if is_plain or (text.isalnum() and text.isascii()):
                span = Span(text, sides, 1.0, "text-layer")
                yield LayerWord(span, range(first, end), is_garbled, is_uneven)
            else:
                yield word_from(text, sides, range(first, end), is_garbled, is_uneven)


def word_from(
    characters: str, sides: Sides, positions: Sequence[int], is_garbled: bool, is_uneven: bool
) -> LayerWord:
    text, meaningless = MEANINGLESS.subn("", spelled_out(characters))
    span = Span(text, sides, 1.0, "text-layer")
    return LayerWord(span, positions, is_garbled or meaningless > 0, is_uneven)


def _differ(one: float, other: float) -> bool:
    return one < SMALL_PRINT * other or other < SMALL_PRINT * one


def _differ_sideways(rectangles: Any) -> bool:
    one, other = rectangles
    is_sideways = abs(one.top - other.top) > abs(one.left - other.left)
    return is_sideways and _differ(one.right - one.left, other.right - other.left)


def angle_of(page: TextPage, position: int) -> float:
    return float(raw.FPDFText_GetCharAngle(page.raw, position)) + cmath.phase(page.frame.turn)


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
        span, is_garbled, is_irregular = word.span, word.is_garbled, word.is_uneven
        left, top, right, bottom = span.sides
        height = bottom - top
        # Most words go straight on from the last, which spares asking for their angle.
        if run and not run_angle and height == run.height and (top + bottom) / 2 == run.end.imag:
            angle, start, end = 0.0, complex(left, run.end.imag), complex(right, run.end.imag)
            gap = start - run.end
        else:
            angle = angle_of(page, word.positions[0])
            start, end, height = axis_of(span.sides, along := cmath.rect(1, angle))
            gap = (start - run.end) / along if run else 0j
            if run and _differ(height, run.height) and abs(gap) < 0.7 * max(height, run.height):
                is_irregular |= bool(_DIGIT.search(run.spans[-1].text[-1:] + span.text[:1]))
                run.is_irregular |= is_irregular
        follows = abs(gap.imag) < 0.5 * height and abs(angle - run_angle) < 0.1
        goes_on = run is not None and follows and -height < gap.real < 0.75 * height
        if (not span.text or is_garbled) and _is_pictogram(word, run if goes_on else None):
            continue
        if not (run and goes_on):
            runs.append(run := LayerRun([], start, end, height))
            run_angle = angle
        elif gap.real < -0.1 * height:
            is_irregular = True
        elif gap.real < NARROW_GAP * height:
            run.has_narrow_gap = True
        run.spans.append(span)
        run.words.append(word)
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
