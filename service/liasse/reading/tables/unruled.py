"""Tables whose columns show only by the alignment of their text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from liasse.reading.tables.columns import extents_of
from liasse.reading.tables.grid import Grid, build_grid
from liasse.reading.tables.phrases import Phrase, TextLine, is_figure
from liasse.reading.tables.ruled import CAPTION
from liasse.reading.tables.rules import Rules

_MARKER = re.compile(
    r"[^\w\s]|o|\(?(?:\d{1,2}|[a-zA-Z]|[ivxIVX]{1,4})[.)]|\d{1,2}(?:\.\d{1,2})*\.?|[⁰¹²³⁴-⁹]+"
)
# In heights of a line.
_WIDEST_STEP, _WIDEST_RULED_STEP, _WIDEST_HEADING_STEP = 3.2, 5.0, 2.4
_MOST_LINES_BETWEEN = 8
_RECENT_LINES = 5


def unruled_tables(lines: list[TextLine], rules: Rules) -> Iterator[Grid]:
    reached = start = 0
    while start < len(lines):
        end = _end_of_body(lines, start, rules) if _has_cells(lines[start]) else start
        body = lines[start:end]
        # Lines of titles agree with one another too, and are left for the table under them.
        if sum(map(_has_cells, body)) >= 2:
            first = _start_of_heading(lines, reached, start, end, rules)
            grid = build_grid(lines[first:end], rules, [])
            is_ruled = (
                len(rules.between(lines[first].middle, lines[end - 1].middle + 2 * body[0].height))
                > 1
            )
            if _is_a_table(grid, is_ruled=is_ruled):
                yield grid
                reached = start = end
                continue
        start = max(start + 1, end - 1) if len(body) > 12 else start + 1


def _has_cells(line: TextLine) -> bool:
    """Not an item of a list, nor a justified line with a wide space."""
    phrases = line.phrases
    if len(phrases) < 2 or CAPTION.match(phrases[0].text):
        return False
    if len(phrases) == 2 and _MARKER.fullmatch(phrases[0].text) and not phrases[1].is_figure:
        return False
    gaps = (b.left - a.right for a, b in pairwise(phrases))
    return any(phrase.is_figure for phrase in phrases[1:]) or max(gaps) > 1.2 * line.height


def _end_of_body(lines: list[TextLine], start: int, rules: Rules) -> int:
    recent, last = [lines[start]], start
    for index in range(start + 1, len(lines)):
        before, line = lines[index - 1], lines[index]
        is_ruled = rules.between(before.middle, line.middle)
        widest = (_WIDEST_RULED_STEP if is_ruled else _WIDEST_STEP) * line.height
        if line.middle - before.middle > widest or index - last > _MOST_LINES_BETWEEN:
            break
        if _has_cells(line):
            if not any(_agree(line, other) for other in recent) or _repeats_titles(
                line, lines[start], index - start
            ):
                break
            recent, last = [*recent[1 - _RECENT_LINES :], line], index
        elif not _keeps_to_a_column(line, recent):
            break
    return _with_last_cells(lines, last, recent)


def _repeats_titles(line: TextLine, first: TextLine, distance: int) -> bool:
    same = [phrase.text for phrase in line.phrases] == [phrase.text for phrase in first.phrases]
    return same and distance > 2 and not line.has_values


def _agree(one: TextLine, other: TextLine) -> bool:
    """Whether most phrases of each stand over or under one of the other, or in a gap."""
    slack = one.height / 2
    hits = [[p.overlap(q.left, q.right) > 0 for q in other.phrases] for p in one.phrases]
    counts = [*map(sum, hits), *map(sum, zip(*hits, strict=True))]
    conflicts = sum(count > 1 for count in counts)
    aligned = sum(
        any(
            _are_aligned(p, q, slack) or (hit and p.is_figure and q.is_figure)
            for q, hit in zip(other.phrases, row, strict=True)
        )
        for p, row in zip(one.phrases, hits, strict=True)
    )
    fewest = min(len(one.phrases), len(other.phrases))
    matched = max(aligned, sum(count == 1 for count in counts[: len(one.phrases)]) - 1)
    is_a_total = one.phrases[-1].is_value and _are_aligned(
        one.phrases[-1], other.phrases[-1], slack
    )
    return (matched >= max(2, fewest / 2) and 3 * conflicts < max(fewest, 2) + 1) or (
        is_a_total and not conflicts
    )


def _are_aligned(one: Phrase, other: Phrase, slack: float) -> bool:
    return (
        min(
            abs(one.left - other.left), abs(one.right - other.right), abs(one.centre - other.centre)
        )
        < slack
    )


def _keeps_to_a_column(line: TextLine, recent: list[TextLine]) -> bool:
    """As a cell's second line or the title of a group of rows does."""
    fullest = max(recent, key=lambda each: len(each.phrases))
    crossed = [p for p in fullest.phrases if p.overlap(line.left, line.right) > 0]
    if CAPTION.match(line.phrases[0].text):
        return False
    is_short_title = (
        line.right - line.left < 0.5 * (fullest.right - fullest.left)
        and line.left < fullest.phrases[0].right
    )
    return len(crossed) <= 1 or (is_short_title and len(fullest.phrases) > 3)


def _with_last_cells(lines: list[TextLine], last: int, recent: list[TextLine]) -> int:
    """The further lines of the last row."""
    end = last + 1
    while end < len(lines) and lines[end].middle - lines[end - 1].middle < 1.35 * lines[end].height:
        line = lines[end]
        under = [
            i for i, p in enumerate(lines[last].phrases) if abs(p.left - line.left) < line.height
        ]
        goes_on = under and (under[0] > 0 or line.phrases[0].text[0].islower())
        if not goes_on or _has_cells(line) or not _keeps_to_a_column(line, recent):
            break
        end += 1
    return end


def _start_of_heading(
    lines: list[TextLine], reached: int, start: int, end: int, rules: Rules
) -> int:
    body = [line for line in lines[start : min(end, start + 60)] if _has_cells(line)]
    extents = extents_of([phrase for line in body for phrase in line.phrases])
    if len(extents) < 2:
        return start
    left, right, first = extents[0][0], extents[-1][1], start
    has_titles = not any(line.has_values for line in body[:1])
    for index in range(start - 1, max(reached, start - 10) - 1, -1):
        line, below = lines[index], lines[index + 1]
        ruled = sum(r.end - r.start for r in rules.between(line.middle, below.middle))
        is_closed = has_titles and ruled > 0.9 * (right - left)
        step = (below.middle - line.middle) / line.height
        if (
            is_closed
            or step > (_WIDEST_HEADING_STEP if has_titles else _WIDEST_STEP)
            or not _may_be_titles(line, extents)
        ):
            break
        if line.right > extents[1][0] - line.height:
            if has_titles and len(line.phrases) == 1 and step > 1.7 and not ruled:
                break
            first, has_titles = index, has_titles or len(line.phrases) > 1
    return first


def _may_be_titles(line: TextLine, extents: list[tuple[float, float]]) -> bool:
    (left, label_end), reach = extents[0], 6 * line.height
    first = line.phrases[0]
    runs_from_the_margin = (
        first.left < (left + label_end) / 2 and first.right > extents[1][0] + line.height
    )
    return not (
        runs_from_the_margin
        or CAPTION.match(first.text)
        or line.left < left - 2 * reach
        or line.right > extents[-1][1] + reach
        or any(phrase.text.endswith(":") for phrase in line.phrases[1:])
        or (len(line.phrases) == 1 and first.is_prose and first.left < label_end)
    )


def _is_a_table(grid: Grid, *, is_ruled: bool) -> bool:
    """And not two columns of prose, two addresses, a table of contents or the labels of a chart."""
    body = grid.rows[grid.header_rows :]
    width = len(grid.rows[0])
    full = [row for row in body if sum(map(bool, row)) > 1]
    if width < 2 or len(full) + (grid.header_rows > 0) < 2 or not full:
        return False
    columns = [list(filter(None, column)) for column in zip(*body, strict=True)]
    figures = [c for c in columns[1:] if c and sum(map(is_figure, c)) >= 0.7 * len(c)]
    filled = sum(map(bool, (cell for row in full for cell in row))) / (len(full) * width)
    has_words = any(character.isalpha() for row in grid.rows for cell in row for character in cell)
    if filled < 0.45 or not has_words or _is_an_axis(columns[0]) or _are_page_numbers(columns):
        return False
    if any(len(column) >= min(2, len(full)) for column in figures):
        return len(full) >= 3 or (grid.header_rows > 0 and width >= 3)
    is_wordy = sum(len(cell) for row in full for cell in row) > 45 * width * len(full)
    return len(full) >= 3 and filled > 0.8 and (is_ruled or (width >= 3 and not is_wordy))


def _numbers(column: list[str]) -> list[float]:
    plain = (re.sub(r"[%$€, ]", "", cell) for cell in column)
    return [float(each) for each in plain if re.fullmatch(r"-?\d+(\.\d+)?", each)]


def _is_an_axis(column: list[str]) -> bool:
    """Its numbers go down by equal steps, and are not years."""
    numbers = _numbers(column)
    steps = {round(a - b, 6) for a, b in pairwise(numbers)}
    are_years = all(1900 < number < 2100 for number in numbers)
    return (
        len(numbers) >= max(3, len(column) - 1)
        and len(steps) == 1
        and min(steps) > 0
        and not are_years
    )


def _are_page_numbers(columns: list[list[str]]) -> bool:
    last = columns[-1]
    numbers = _numbers(last) if all(re.fullmatch(r"\d{1,3}", cell) for cell in last) else []
    return len(columns) == 2 and len(numbers) > 4 and numbers == sorted(numbers)
