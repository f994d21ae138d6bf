"""Reading order: the page turned upright, columns in turn, and a table's rows as rows."""

import cmath
import math
import re
from collections.abc import Iterator
from itertools import compress, pairwise

import numpy as np
from msgspec import Struct

from liasse.models.page import Box, Line, Word
from liasse.reading.boxes import boxes_within
from liasse.reading.levelling import Levelling, weighted_median
from liasse.reading.runs import Run, Span

_FEWEST_COLUMN_LINES = 4
_ZONE_LINE = re.compile(r"(?=.*<<)[A-Z\d<]{28,46}")
_OBLIQUE = math.radians(18)
_ALL_BUT_SMALL_LETTERS = bytes(code for code in range(128) if not chr(code).islower())


class Piece(Struct):
    """A run as it would lie were the page flat and level."""

    spans: list[Span]
    left: float
    right: float
    middle: float
    height: float
    is_prose: bool
    is_bold: bool
    is_justified: bool = False


class Section(Struct):
    """The text that runs one way."""

    turns: int
    """Quarters, clockwise, that make it read from left to right."""
    levelling: Levelling
    blocks: list[list[list[Piece]]]
    """The rows of each block."""


def sections_of(runs: list[Run]) -> Iterator[Section]:
    """Text that runs another way than most, such as a note up the margin, comes after the rest."""
    lengths, ways = [0.0] * 4, list(map(_quarter_turns, runs))
    for run, way in zip(runs, ways, strict=True):
        lengths[way] += abs(run.end - run.start)
    for turns in sorted(set(ways), key=lambda turns: (-lengths[turns], turns)):
        own = [run for run, way in zip(runs, ways, strict=True) if way == turns]
        for group in _by_slant(own, 1j**turns):
            levelling = Levelling.of(group, 1j**turns)
            yield Section(turns, levelling, list(map(_rows, _blocks(_pieces(group, levelling)))))


def _quarter_turns(run: Run) -> int:
    """Clockwise, to make it read from left to right."""
    return round(-cmath.phase(run.end - run.start) / (math.pi / 2)) % 4


def _by_slant(runs: list[Run], turn: complex) -> Iterator[list[Run]]:
    """The runs that lie as most do, then those that lie across them, such as a watermark."""
    while runs:
        lines = np.array([run.end - run.start for run in runs]) * turn
        slants, lengths = np.angle(lines), np.abs(lines) + 1e-9
        usual = weighted_median(slants, lengths)
        oblique = np.abs(slants - usual) > _OBLIQUE
        yield list(compress(runs, ~oblique))
        runs = list(compress(runs, oblique))


def _pieces(runs: list[Run], levelling: Levelling) -> list[Piece]:
    starts, ends = np.array([[run.start, run.end] for run in runs]).T
    lefts, rights = levelling(starts).real.tolist(), levelling(ends).real.tolist()
    middles = levelling((starts + ends) / 2).imag.tolist()
    pieces = [
        Piece(run.spans, left, right, middle, run.height, _is_prose(run.spans), run.is_bold)
        for run, left, right, middle in zip(runs, lefts, rights, middles, strict=True)
    ]
    for one, other in pairwise(pieces):
        if abs(one.middle - other.middle) < 0.1 * one.height and _are_one_sentence(one, other):
            one.is_justified = other.is_justified = True
    return pieces


def _are_one_sentence(one: Piece, other: Piece) -> bool:
    """A justified line in a narrow column has spaces as wide as the gaps of a table."""
    last, first = one.spans[-1].text, other.spans[0].text
    are_words = (
        last[:1].isalpha() and last[1:].islower() and first[:1].isalpha() and first.islower()
    )
    return are_words and 0 < other.left - one.right < 1.2 * one.height


def _is_prose(spans: list[Span]) -> bool:
    text = "".join([span.text for span in spans]) if len(spans) >= 3 else ""
    if len(text) < 14 or text.endswith(":"):
        return False
    # Counting the plain letters, as bytes, is far quicker and is usually enough.
    plain = len(text.encode("ascii", "ignore").translate(None, _ALL_BUT_SMALL_LETTERS))
    return plain >= 0.7 * len(text) or sum(map(str.islower, text)) >= 0.7 * len(text)


def _blocks(pieces: list[Piece]) -> Iterator[list[Piece]]:
    waiting = [sorted(pieces, key=lambda piece: piece.middle)]
    while waiting:
        block = waiting.pop()
        if parts := max(_column_splits(block), key=lambda split: split[0], default=(0, []))[1]:
            waiting += reversed(parts)
        elif block:
            yield from _sides_of_a_card(block)


def _sides_of_a_card(pieces: list[Piece]) -> list[list[Piece]]:
    """Where other text lies beside a machine-readable zone, it is the card's other side."""
    coded = (piece for piece in pieces if "<" in piece.spans[-1].text)
    zone = [
        p
        for p in coded
        if len(p.spans) < 4 and _ZONE_LINE.fullmatch("".join(s.text for s in p.spans))
    ]
    if not zone:
        return [pieces]
    left, right = min(piece.left for piece in zone), max(piece.right for piece in zone)
    own = [piece for piece in pieces if left < (piece.left + piece.right) / 2 < right]
    other = [piece for piece in pieces if not left < (piece.left + piece.right) / 2 < right]
    if all(abs(piece.middle - zone[0].middle) > 6 * piece.height for piece in other):
        return [pieces]
    return sorted([own, other], key=lambda side: side[0].left)


def _column_splits(pieces: list[Piece]) -> Iterator[tuple[int, list[list[Piece]]]]:
    """Each way to cut into above, left, right and below, with the lines that speak for it."""
    for gutter in _gutters(pieces):
        crossing = [index for index, each in enumerate(pieces) if each.left < gutter < each.right]
        breaks = [index for index in crossing if not _is_inset(pieces, index)]
        for above, below in pairwise([-1, *breaks, len(pieces)]):
            first, last = _extent_of_prose(pieces, above + 1, below, gutter)
            left = [piece for piece in pieces[first:last] if piece.right <= gutter]
            right = [piece for piece in pieces[first:last] if piece.left >= gutter]
            insets = [pieces[index] for index in crossing if first <= index < last]
            if lines := min(_prose_lines(left), _prose_lines(right)):
                yield lines, [pieces[:first], left, right, insets, pieces[last:]]


def _is_inset(pieces: list[Piece], index: int) -> bool:
    """A caption or a quotation between two columns, which flow on around it."""
    piece = pieces[index]
    beside = [
        other
        for other in pieces[max(0, index - 3) : index + 4]
        if other.is_prose and abs(other.middle - piece.middle) < other.height
    ]
    return any(other.right < piece.left for other in beside) and any(
        other.left > piece.right for other in beside
    )


def _gutters(pieces: list[Piece]) -> list[float]:
    """Just before the left edges that several lines of prose share, with prose further left."""
    prose = sorted((piece for piece in pieces if piece.is_prose), key=lambda piece: piece.left)
    first_end = min((piece.right for piece in prose), default=0)
    gutters: list[float] = []
    for piece, later in zip(prose, prose[2:], strict=False):
        aligned = piece.left > first_end and later.left - piece.left < piece.height
        if aligned and (not gutters or piece.left - gutters[-1] > piece.height):
            gutters.append(piece.left - 0.2 * piece.height)
    return gutters


def _extent_of_prose(pieces: list[Piece], first: int, last: int, gutter: float) -> tuple[int, int]:
    """Without the running head, the footer or the table that a blank sets apart from the prose."""
    blanks = [
        index
        for index in range(first + 1, last)
        if pieces[index].middle - pieces[index - 1].middle > 2.2 * pieces[index - 1].height
    ]
    bands = [
        (top, bottom)
        for top, bottom in pairwise([first, *blanks, last])
        if _is_mostly_prose([piece for piece in pieces[top:bottom] if piece.right <= gutter])
        and _is_mostly_prose([piece for piece in pieces[top:bottom] if piece.left >= gutter])
    ]
    return (bands[0][0], bands[-1][1]) if bands else (first, first)


def _is_mostly_prose(side: list[Piece]) -> bool:
    return sum(piece.is_prose or piece.is_justified for piece in side) >= 0.55 * len(side)


def _prose_lines(side: list[Piece]) -> int:
    """0 unless this side reads as a column of text, and not as cells of a table."""
    prose = sum(piece.is_prose for piece in side)
    return prose if prose >= _FEWEST_COLUMN_LINES and _is_mostly_prose(side) else 0


def _rows(pieces: list[Piece]) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for piece in pieces:
        misfits = [_misfit(piece, row) for row in rows[-2:]]
        if (least := min(misfits, default=math.inf)) < 0.5:
            rows[misfits.index(least) - len(misfits)].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def _misfit(piece: Piece, row: list[Piece]) -> float:
    """How far the piece is off the row, in line heights, judged by its nearest neighbour."""
    gap, nearest = math.inf, piece
    for other in row[-50:]:
        if (between := max(other.left - piece.right, piece.left - other.right)) < gap:
            gap, nearest = between, other
    height = (piece.height + nearest.height) / 2 + 1e-9
    return math.inf if gap < -height else abs(piece.middle - nearest.middle) / height


def _are_two_cells(one: Piece, other: Piece) -> bool:
    """Justified prose has wide spaces, and a table's figures may stand close."""
    figures = one.spans[-1].text[-1:].isdigit() and other.spans[0].text[:1].isdigit()
    return other.left - one.right > (0.7 if figures else 1.4) * other.height


def _words(piece: Piece, boxes: Iterator[Box]) -> list[Word]:
    return [
        Word(span.text, box, span.confidence)
        if span.method == "text-layer"
        else Word(span.text, box, round(span.confidence, 3), by_ocr=True)
        for span, box in zip(piece.spans, boxes, strict=False)
    ]


def lines_in(
    rows: list[list[Piece]], size: tuple[float, float], turns: int, direction: int
) -> list[Line]:
    steps = [below[0].middle - above[0].middle for above, below in pairwise(rows)]
    usual_step = sorted(steps)[len(steps) // 3] if steps else 0
    boxes = boxes_within(size, [s.sides for row in rows for piece in row for s in piece.spans])
    upright = iter([box.turned(turns) for box in boxes] if turns else boxes)
    lines = []
    for row, step in zip(rows, [math.inf, *steps], strict=True):
        words = _words(row[0], upright)
        for before, piece in pairwise(row):
            first, *others = _words(piece, upright)
            first.starts_cell = _are_two_cells(before, piece)
            words += [first, *others]
        blank_above = step > min(1.45 * usual_step, 3 * row[0].height)
        longest = max(row, key=lambda piece: len(piece.spans))
        letters = round(longest.height / max(size), 5)
        is_bold = all(piece.is_bold for piece in row)
        lines.append(Line(words, blank_above, direction % 360, letters, is_bold))
    return lines
