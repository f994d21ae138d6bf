"""Telling a table from what lines up like one: prose, addresses, contents and charts."""

import re
from collections import Counter
from itertools import pairwise

from liasse.reading.tables.grid import Grid
from liasse.reading.tables.phrases import is_figure

CAPTION = re.compile(
    r"(?i)(?:table|tableau|tabelle|exhibit|figure|chart)\b.{0,6}\d|(?:sources?|notes?)\b ?[:.]"
)
TOWN = re.compile(r"\b\d{5} [A-ZÉÈ][^\W\d]{2}|\b[A-Z]{2} \d{5}\b|\b[A-Z]{1,2}\d\w? \d[A-Z]{2}\b")
_LEAST_FILLED_IF_RULED, _LEAST_FILLED, _LEAST_FILLED_WITH_WORDS = 0.3, 0.45, 0.8
_LONG_CELL = 45


def is_ruled_table(grid: Grid, bars: int) -> bool:
    """The frame and the bars of a chart enclose few words. A stray rule or two makes no grid."""
    if len(grid.rows) < 2 or len(grid.rows[0]) < 2:
        return False
    filled = [sum(map(bool, row)) for row in grid.rows]
    return (
        sum(filled) >= _LEAST_FILLED_IF_RULED * len(grid.rows) * len(grid.rows[0])
        and sum(count > 1 for count in filled) >= max(2, len(filled) / 3)
        and (len(grid.rows[0]) - 1) / 2 < bars < 3 * len(grid.rows[0])
        and (_has_words(grid) or min(filled) >= 4)
    )


def is_unruled_table(grid: Grid, *, has_rules: bool) -> bool:
    body, width = grid.rows[grid.header_rows :], len(grid.rows[0])
    full = [row for row in body if sum(map(bool, row)) > 1]
    amounts = sum(bool(re.search(r"\d[.,]\d\d$", cell)) for row in full for cell in row)
    if not full or not (_has_words(grid) or amounts >= 2 * len(full) >= 6):
        return False
    columns = [list(filter(None, column)) for column in zip(*body, strict=True)]
    filled = sum(bool(cell) for row in full for cell in row) / (len(full) * width)
    are_labelled_sums = sum(bool(row[0]) and sum(map(is_figure, row[1:])) > 1 for row in full)
    is_sparse = filled < _LEAST_FILLED and are_labelled_sums < 0.6 * len(full)
    if is_sparse or _are_axes(columns) or _are_page_numbers(columns):
        return False
    figures = [column for column in columns[1:] if sum(map(is_figure, column)) >= 0.7 * len(column)]
    length = sum(len(cell) for row in full for cell in row) / (width * len(full))
    if sum(map(len, figures)) >= max(min(2, len(full)), len(full) / 2) and length < 2 * _LONG_CELL:
        has_titles = grid.header_rows > 0 and (width >= 3 or (amounts > 0 and all(grid.rows[0])))
        return len(full) >= 3 or has_titles or (width >= 3 and len(full) == 2 and has_rules)
    are_addresses = any(sum(bool(TOWN.search(cell)) for cell in each) == 1 for each in columns)
    is_regular = len(full) >= 3 and filled > _LEAST_FILLED_WITH_WORDS and not are_addresses
    return is_regular and (has_rules or (width >= 3 and length <= _LONG_CELL))


def _has_words(grid: Grid) -> bool:
    return any(character.isalpha() for token in grid.tokens for character in token.text)


def _numbers(column: list[str]) -> list[float]:
    plain = (re.sub(r"[%$€,]", "", word) for cell in column for word in cell.split())
    return [float(each) for each in plain if re.fullmatch(r"-?\d+(\.\d+)?", each)]


def _are_axes(columns: list[list[str]]) -> bool:
    """Of one chart, or of several side by side. A table's first column may count down too."""
    if not _is_an_axis(columns[0]):
        return False
    others = sum(len(_numbers(each)) > 0.9 * len(columns[0]) for each in columns)
    return 2 * sum(map(_is_an_axis, columns)) >= others


def _is_an_axis(column: list[str]) -> bool:
    """Its numbers go down by equal steps, and are not years."""
    numbers = _numbers(column)
    if len(numbers) < max(3, 0.6 * len(column)) or all(1900 < each < 2100 for each in numbers):
        return False
    [(step, count)] = Counter(round(a - b, 6) for a, b in pairwise(numbers)).most_common(1)
    return step > 0 and count >= max(2, 0.7 * (len(numbers) - 1))


def _are_page_numbers(columns: list[list[str]]) -> bool:
    last = columns[-1]
    numbers = _numbers(last) if all(re.fullmatch(r"\d{1,3}", cell) for cell in last) else []
    return len(columns) == 2 and len(numbers) > 4 and numbers == sorted(numbers)
