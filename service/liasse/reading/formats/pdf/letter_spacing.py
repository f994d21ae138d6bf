"""Letters set so far apart that PDFium takes each for a word."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low

from msgspec import structs

from liasse.reading.formats.pdf.text_page import TextPage
from liasse.reading.formats.pdf.words import NARROW_GAP, LayerRun, LayerWord, axis_of
from liasse.reading.runs import sides_around

_SPACED_LETTERS = re.compile(r" \S +\S +\S(?!\S)")
_LATIN = re.compile(r"[!-\u024f’€]+")
_SPELLED_NUMBER = re.compile(r"\d[.,/-]\d")
_FORMULA = re.compile(r"[=+<>×|]")


def with_letters_joined(runs: list[LayerRun], text_page: TextPage) -> list[LayerRun]:
    lines: list[LayerRun] = []
    for run in runs:
        if lines and _is_a_word_apart(lines[-1], run):
            lines[-1].spans += run.spans
            lines[-1].end = run.end
            lines[-1].is_garbled |= run.is_garbled
        else:
            lines.append(run)
    for run in lines:
        if len(run.spans) > 1 and _SPACED_LETTERS.search(f" {run.text}"):
            _join_letters(run, text_page)
        if run.has_narrow_gap:
            _close_narrow_gaps(run, text_page)
    return lines


def _close_narrow_gaps(run: LayerRun, text_page: TextPage) -> None:
    """Between letters that are only a little apart, PDFium puts a space here and there."""
    along, words = _along(run), run.words[:1]

    def spacing(word: LayerWord) -> list[float]:
        axes = (axis_of(text_page.sides(position), along) for position in word.positions)
        return [((after[0] - before[1]) / along).real for before, after in pairwise(axes)]

    for word, gap in zip(run.words[1:], _gaps(run.words, along), strict=True):
        is_narrow = gap < NARROW_GAP * run.height and not _follows_a_typed_space(word, text_page)
        beside = [*spacing(words[-1]), *spacing(word)] if is_narrow else []
        if beside and median_low(beside) > max(0.05 * run.height, gap - 0.1 * run.height):
            words[-1] = _word([words[-1], word])
        else:
            words.append(word)
    run.words[:] = words


def _along(run: LayerRun) -> complex:
    return (run.end - run.start) / (abs(run.end - run.start) or 1) or 1


def _gaps(words: list[LayerWord], along: complex) -> list[float]:
    axes = (axis_of(word.sides, along) for word in words)
    return [((after[0] - before[1]) / along).real for before, after in pairwise(axes)]


def _is_a_word_apart(one: LayerRun, other: LayerRun) -> bool:
    """Between spaced letters, a mere space is as wide as the gap between two cells."""
    if len(one.spans[-1].text) > 1 or len(other.spans[0].text) > 1:
        return False
    ends = one.words[-3:], other.words[:3]
    if any(len(word.text) > 1 for words in ends for word in words) or len(max(ends, key=len)) < 3:
        return False
    along = _along(max(one, other, key=lambda run: len(run.words)))
    gap, spacing = (other.start - one.end) / along, min(_gaps(max(ends, key=len), along))
    return abs(gap.imag) < 0.2 * one.height and 0 < gap.real < 2 * spacing + 0.6 * one.height


def _join_letters(run: LayerRun, text_page: TextPage) -> None:
    words: list[LayerWord] = []
    # Kerning may keep a few letters together.
    for is_short, group in groupby(run.words, lambda word: len(word.text) <= 3):
        pieces = list(group)
        if is_short and _is_spaced_out(pieces, text_page):
            pieces = list(_joined(pieces, run, text_page))
        words += pieces
    run.words[:] = words


def _is_spaced_out(pieces: list[LayerWord], text_page: TextPage) -> bool:
    text = "".join(piece.text for piece in pieces)
    singles = sum(len(piece.text) == 1 for piece in pieces)
    if singles < max(3, 0.7 * len(pieces)) or not _LATIN.fullmatch(text) or _FORMULA.search(text):
        return False
    letters = [each for each in text if each.isalpha()]
    if letters == sorted(letters) and len(letters) == len(text):  # The heads of columns: A B C D.
        return False
    if any(_follows_a_typed_space(piece, text_page) for piece in pieces[1:3]) and singles < 5:
        return False
    is_word = len(letters) >= 4 or (len(letters) == 3 and text.isupper())
    return is_word or (singles > 3 and bool(_SPELLED_NUMBER.search(text)))


def _follows_a_typed_space(piece: LayerWord, text_page: TextPage) -> bool:
    return text_page.is_typed(piece.positions[0] - 1)


def _joined(pieces: list[LayerWord], run: LayerRun, text_page: TextPage) -> Iterator[LayerWord]:
    """A word ends at a gap that is clearly wider than those between its letters."""
    gaps = _gaps(pieces, _along(run))
    widest = sorted(gaps)[len(gaps) // 3] + 0.15 * run.height
    typed = [_follows_a_typed_space(piece, text_page) for piece in pieces[1:]]
    word = pieces[:1]
    for piece, gap, is_typed in zip(pieces[1:], gaps, typed, strict=True):
        if gap > widest or (is_typed and not all(typed)):
            yield _word(word)
            word = []
        word.append(piece)
    yield _word(word)


def _word(pieces: list[LayerWord]) -> LayerWord:
    return structs.replace(
        pieces[0],
        text="".join(piece.text for piece in pieces),
        sides=sides_around(piece.sides for piece in pieces),
        positions=[position for piece in pieces for position in piece.positions],
        is_garbled=any(piece.is_garbled for piece in pieces),
        is_uneven=False,
    )
