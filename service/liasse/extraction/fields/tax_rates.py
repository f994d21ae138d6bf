"""The table of tax rates, known by its arithmetic: tills seldom align or spell its headings."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, groupby, islice
from typing import NamedTuple

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.transcript import Transcript

_RATE = re.compile(r"(?<![\d.,])(\d\d?(?:[.,]\d{1,3})?) ?%")
_MOST_IN_A_ROW = 6
_LOWEST_RATE, _HIGHEST_RATE = 2, 27
_SLACK = Decimal("0.015")


class RateLine(NamedTuple):
    row: int
    net: Figure
    tax: Figure
    gross: Figure | None


def is_rate(tax: Decimal, net: Decimal) -> bool:
    return not tax or net / 55 <= tax <= net / 3


def sum_of(parts: list[Figure]) -> Figure:
    """Their sum, placed over them all."""
    value = sum((abs(each.value) for each in parts), Decimal())
    return min(parts)._replace(end=max(parts).end, value=value)


def rate_tables(transcript: Transcript, money: list[Figure]) -> Iterator[list[RateLine]]:
    """Each run of rows that hold a base and its tax, less the row that sums them."""
    rows = groupby(money, key=lambda figure: transcript.cell_at(figure.start).row)
    lines = [line for row, figures in rows if (line := _line(transcript, row, list(figures)))]
    for _, run in groupby(enumerate(lines), key=lambda pair: pair[1].row - pair[0]):
        *table, last = (line for _, line in run)
        is_sum = table and sum_of([line.net for line in table]).value == abs(last.net.value)
        yield table if is_sum else [*table, last]


def _line(transcript: Transcript, row: int, figures: list[Figure]) -> RateLine | None:
    if not 2 <= len(figures) <= _MOST_IN_A_ROW:
        return None
    first = transcript.cell_at(figures[0].start)
    cells = [*transcript.beside(first, -1), first, *transcript.beside(first, 1)]
    start, end = min(cells).start, max(cells).end
    if "adjustment" in transcript.meanings_in(start, end):  # A discount is a percentage too.
        return None
    rates = [Decimal(each.replace(",", ".")) for each in _RATE.findall(transcript.text, start, end)]
    if not rates and len(figures) > 2:
        rates = [each.value for each in figures if _is_headed_as_rate(transcript, each)]
    by_value = {abs(each.value): each for each in reversed(figures) if each.value}
    # The largest base first: the rate itself may be printed like an amount.
    for net, tax in combinations(sorted(by_value, reverse=True), 2):
        gross = by_value.get(net + tax)
        is_reckoned = any(abs(net * rate / 100 - tax) < _SLACK for rate in rates)
        if is_rate(tax, net) and (gross or is_reckoned):
            return RateLine(row, by_value[net], by_value[tax], gross)
    return None


def _is_headed_as_rate(transcript: Transcript, figure: Figure) -> bool:
    if figure.currency or not _LOWEST_RATE <= figure.value <= _HIGHEST_RATE:
        return False
    above = islice(transcript.column(transcript.part(figure.start, figure.end), -1), 4)
    return any("tax-rate" in transcript.meanings_in(cell.start, cell.end) for cell in above)
