"""Words made again from their characters: printed twice, raised, or apart from their accents."""

import cmath
import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, pairwise, product
from typing import Any

import numpy as np
from msgspec import Struct

from liasse.reading.formats.pdf.characters import LINE_END_HYPHEN, PADDING
from liasse.reading.formats.pdf.text_page import TextPage
from liasse.reading.formats.pdf.words import (
    SMALL_PRINT,
    LayerRun,
    LayerWord,
    angle_of,
    axis_of,
    word_from,
)
from liasse.reading.runs import Sides, sides_around
from liasse.reading.superscripts import is_raised, raised, without_stray_marks

_ACCENTS = dict(
    zip("´`ˆ^¨˜~¸˚ˇ", "\u0301\u0300\u0302\u0302\u0308\u0303\u0303\u0327\u030a\u030c", strict=True)
)
_LOOSE_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
# In heights of a line.
_SHADOW_REACH = 0.2
_AROUND = list(product((-1, 0, 1), repeat=2))


class Glyph(Struct):
    text: str
    position: int
    sides: Sides
    along: complex
    start: complex
    end: complex
    height: float
    is_garbled: bool

    def offset_to(self, point: complex) -> complex:
        """From its start: along the line, and down across it."""
        return (point - self.start) / self.along

    @property
    def width(self) -> float:
        return abs(self.end - self.start)


def mark_irregular(runs: list[LayerRun], text_page: TextPage) -> None:
    """Those with a loose accent or a letter on its twin, and those that lie on one another."""
    odd = [found.start() for found in _LOOSE_ACCENT.finditer(text_page.characters)]
    odd += _lying_on_their_twins(text_page)
    starts = [run.words[0].positions[0] for run in runs] if odd else []
    for position in odd if runs else ():
        runs[bisect_right(starts, position) - 1].is_irregular = True
    level = [run for run in runs if abs(run.end.imag - run.start.imag) < run.height]
    _mark_overlapping([(r.start.imag, *sorted((r.start.real, r.end.real)), r) for r in level])
    steep = [run for run in runs if abs(run.end.real - run.start.real) < run.height]
    _mark_overlapping([(r.start.real, *sorted((r.start.imag, r.end.imag)), r) for r in steep])


def _lying_on_their_twins(text_page: TextPage) -> list[int]:
    """The positions of the characters that the next one repeats in the same place."""
    characters, codes = text_page.characters, text_page.codes
    repeated = np.flatnonzero(codes[:-1] == codes[1:]).tolist()
    doubled = [position for position in repeated if not characters[position].isspace()]
    left, bottom, right, top = text_page.own_boxes(doubled).T
    next_left, _, _, next_top = text_page.own_boxes([position + 1 for position in doubled]).T
    across, down = abs(left - next_left), abs(top - next_top)
    is_beside = (across > 0.6 * (right - left)) & (down < 0.01)
    return list(compress(doubled, ~is_beside & (down < 0.6 * (top - bottom))))


def _mark_overlapping(lines: list[tuple[Any, ...]]) -> None:
    """Each is a run's place across the lines, its two ends along them, and the run."""
    lines.sort(key=lambda line: line[0])
    for index, (across, start, end, run) in enumerate(lines):
        for later in range(index + 1, min(len(lines), index + 60)):
            other_across, other_start, other_end, other = lines[later]
            if other_across - across > 2 * _SHADOW_REACH * run.height:
                break
            if other_start < end - 1 and start < other_end - 1:
                run.is_irregular = other.is_irregular = True


def glyphs_of(runs: list[LayerRun], text_page: TextPage) -> list[Glyph]:
    glyphs = []
    for word in (word for run in runs for word in run.words):
        along = cmath.rect(1, angle_of(text_page, word.positions[0]))
        for position in word.positions:
            sides = text_page.sides(position)
            axis = axis_of(sides, along)
            glyphs.append(
                Glyph(
                    text_page.characters[position], position, sides, along, *axis, word.is_garbled
                )
            )
    return [glyph for glyph in glyphs if glyph.text != PADDING]


def words_from(glyphs: list[Glyph], text_page: TextPage) -> Iterator[LayerWord]:
    glyphs = _with_accents_joined(_without_repeats(glyphs, text_page))
    _raise_digits(glyphs, text_page)
    word = glyphs[:1]
    for before, glyph in pairwise(glyphs):
        if not _continues(before, glyph, text_page):
            yield _word(word)
            word = []
        word.append(glyph)
    if word:
        yield _word(word)


def _word(glyphs: list[Glyph]) -> LayerWord:
    return word_from(
        without_stray_marks("".join(glyph.text for glyph in glyphs)),
        sides_around(glyph.sides for glyph in glyphs),
        [glyph.position for glyph in glyphs],
        any(glyph.is_garbled for glyph in glyphs),
        is_uneven=False,
    )


def _continues(before: Glyph, glyph: Glyph, text_page: TextPage) -> bool:
    if before.text == LINE_END_HYPHEN:
        return False
    if glyph.position == before.position + 1:
        return True
    between = range(before.position + 1, min(glyph.position, before.position + 4))
    spaces = [at for at in between if text_page.characters[at].isspace()]
    if any(map(text_page.is_typed, spaces)):
        return False
    # PDFium's own spaces are right, unless a repeat, an accent or a raised digit misled it.
    is_by_a_mark = is_raised(glyph.text) or (is_raised(before.text) and not glyph.text.isalnum())
    if len(spaces) == len(between) and not is_by_a_mark:
        return False
    height = max(before.height, glyph.height)
    gap = (glyph.start - before.end) / before.along
    return abs(gap.imag) < 0.5 * height and -0.4 * height < gap.real < 0.15 * height


class _Neighbourhood:
    """Glyphs by their place on the page."""

    _CELL_POINTS = 12

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[Glyph]] = defaultdict(list)

    def _cell(self, glyph: Glyph) -> tuple[int, int]:
        centre = (glyph.start + glyph.end) / 2 / self._CELL_POINTS
        return int(centre.real), int(centre.imag)

    def add(self, glyph: Glyph) -> None:
        self._cells[self._cell(glyph)].append(glyph)

    def near(self, glyph: Glyph) -> list[Glyph]:
        if not self._cells:
            return []
        x, y = self._cell(glyph)
        cells = (self._cells.get((x + i, y + j)) for i, j in _AROUND)
        return [other for cell in cells if cell for other in cell[-40:]]


def _without_repeats(glyphs: list[Glyph], text_page: TextPage) -> list[Glyph]:
    def share_a_shape(one: Glyph, other: Glyph) -> bool:
        """As the two letters of an "ff" ligature do."""
        drawing_at = text_page.drawing_at
        return one.sides == other.sides and drawing_at(one.position) == drawing_at(other.position)

    kept: list[Glyph] = []
    alike: dict[str, _Neighbourhood] = defaultdict(_Neighbourhood)
    for glyph in glyphs:
        near = alike[glyph.text].near(glyph)
        if not any(_repeats(first, glyph) and not share_a_shape(first, glyph) for first in near):
            kept.append(glyph)
            alike[glyph.text].add(glyph)
    return kept


def _repeats(first: Glyph, second: Glyph) -> bool:
    """A narrow letter's shadow may fall as far along as its twin would, but it falls lower too."""
    offset, reach = first.offset_to(second.start), _SHADOW_REACH * first.height
    is_level = abs(offset.imag) < 0.01 * first.height
    return (
        abs(first.height - second.height) < 0.1 * first.height
        and abs(offset.imag) < reach
        and abs(offset.real) < (min(reach, 0.5 * first.width) if is_level else reach)
    )


def _with_accents_joined(glyphs: list[Glyph]) -> list[Glyph]:
    accents = [glyph for glyph in glyphs if glyph.text in _ACCENTS]
    letters, joined = _Neighbourhood(), set()
    for glyph in glyphs if accents else ():
        if glyph.text.isalpha() and glyph.text not in _ACCENTS:
            letters.add(glyph)
    for accent in accents:
        centre = (accent.start + accent.end) / 2
        under = [
            letter
            for letter in letters.near(accent)
            if 0 < letter.offset_to(centre).real < letter.width
            and abs(letter.offset_to(centre).imag) < 0.5 * letter.height
        ]
        if letter := min(under, key=lambda e: abs((e.start + e.end) / 2 - centre), default=None):
            marked = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
            letter.text = unicodedata.normalize("NFC", marked)
            joined.add(accent.position)
    return [glyph for glyph in glyphs if glyph.position not in joined]


def _raise_digits(glyphs: list[Glyph], text_page: TextPage) -> None:
    for in_order in (glyphs, glyphs[::-1]):
        base = None
        for before, glyph in pairwise(in_order):
            base = base or before
            is_close = abs(glyph.start - before.start) < 1.5 * base.height
            if is_close and _stands_higher(glyph, base, text_page):
                glyph.text = raised(glyph.text)
            else:
                base = None


def _stands_higher(glyph: Glyph, base: Glyph, text_page: TextPage) -> bool:
    if glyph.height >= SMALL_PRINT * base.height:
        return False
    own, level = text_page.origin(glyph.position), text_page.origin(base.position)
    rise = ((level - own) / base.along).imag if own and level else 0
    return 0.15 * base.height < rise < 0.7 * base.height
