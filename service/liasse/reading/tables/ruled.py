"""Tables whose columns are parted by rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from liasse.reading.tables.grid import Grid, build_grid
from liasse.reading.tables.lookalikes import CAPTION, is_ruled_table
from liasse.reading.tables.phrases import TextLine, Token, lines_of
from liasse.reading.tables.rules import Rules


class _Band(Struct):
    """The lines between two rules that cross the whole grid."""

    lines: list[TextLine]
    bars: list[float]


def ruled_tables(tokens: list[Token], rules: Rules, height: float) -> Iterator[Grid]:
    """`tokens` are sorted from the top."""
    taken: set[int] = set()
    # A frame may hold a table that does not touch it, so the smaller goes first.
    for grid in sorted(rules.grids(height), key=_area):
        left, top, right, bottom = _sides(grid)
        if len(grid.vertical) + len(grid.horizontal) < 4 or bottom - top < 1.8 * height:
            continue
        first = bisect_left(tokens, top, key=lambda token: token.middle)
        inside = [
            token
            for token in tokens[first : bisect_right(tokens, bottom, key=lambda t: t.middle)]
            if left < (token.left + token.right) / 2 < right and token.index not in taken
        ]
        for bands in _stacks(_bands(lines_of(inside, grid), grid, height), height):
            lines = [line for band in bands for line in band.lines]
            bars = _distinct([bar for band in bands for bar in band.bars], height)
            if len(lines) > 1 and is_ruled_table(found := build_grid(lines, grid, bars), len(bars)):
                taken.update(token.index for token in found.tokens)
                yield found


def _sides(grid: Rules) -> tuple[float, float, float, float]:
    left, right = min(r.start for r in grid.horizontal), max(r.end for r in grid.horizontal)
    return left, min(r.start for r in grid.vertical), right, max(r.end for r in grid.vertical)


def _area(grid: Rules) -> float:
    left, top, right, bottom = _sides(grid)
    return (right - left) * (bottom - top)


def _distinct(places: list[float], height: float) -> list[float]:
    places = sorted(places)
    return places[:1] + [b for a, b in pairwise(places) if b - a > 0.7 * height]


def _bands(lines: list[TextLine], grid: Rules, height: float) -> list[_Band]:
    left, _, right, _ = _sides(grid)
    bands: list[_Band] = []
    for before, line in zip([None, *lines], lines, strict=False):
        parting = grid.between(before.middle, line.middle) if before else []
        if not bands or any(rule.end - rule.start > 0.8 * (right - left) for rule in parting):
            bands.append(_Band([], []))
        bands[-1].lines.append(line)
        bands[-1].bars += (
            x for x in grid.verticals_at(line.middle) if left + height < x < right - height
        )
    return [_Band(band.lines, _distinct(band.bars, height)) for band in bands]


def _stacks(bands: list[_Band], height: float) -> Iterator[list[_Band]]:
    """A form's boxes may touch and have other columns, and a frame may hold a title and notes."""
    stack: list[_Band] = []
    bars: list[float] = []
    for band in bands:
        shared = sum(any(abs(x - bar) < height for bar in bars) for x in band.bars)
        is_other = band.bars and bars and shared < 0.6 * min(len(bars), len(band.bars))
        if is_other or _is_apart(band):
            yield from _trimmed(stack)
            stack, bars = [], []
        if not _is_apart(band):
            stack.append(band)
            bars = _distinct([*bars, *band.bars], height)
    yield from _trimmed(stack)


def _is_apart(band: _Band) -> bool:
    phrases = [phrase for line in band.lines for phrase in line.phrases]
    is_text = sum(phrase.is_prose for phrase in phrases) > 1 or CAPTION.match(phrases[0].text)
    return not band.bars and bool(is_text)


def _trimmed(stack: list[_Band]) -> Iterator[list[_Band]]:
    def is_a_note(band: _Band) -> bool:
        return not band.bars and all(len(line.phrases) == 1 for line in band.lines)

    while stack and is_a_note(stack[-1]):
        stack = stack[:-1]
    while stack and is_a_note(stack[0]) and stack[0].lines[0].phrases[0].is_prose:
        stack = stack[1:]
    # Rules in the heading alone leave the columns to be found as in an unruled table.
    barred = sum(len(band.lines) for band in stack if band.bars)
    if barred and 2 * barred >= sum(len(band.lines) for band in stack):
        yield stack
