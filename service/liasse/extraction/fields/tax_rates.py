"""What each rate of tax comes to, known by its arithmetic: tills seldom spell their headings."""

from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

CENT = Decimal("0.01")
# Of France and its neighbours. Any other counts once the paper prints it.
LEGAL_RATES = frozenset(map(Decimal, ("2.1", "5.5", "8.5", "10", "20", "7", "19", "6", "9", "21")))
# The digit comes first and looks back, so that the engine skips ahead to it.
_PERCENTAGE = LazyPattern(r"(\d(?<![\d.,].)\d?(?:[.,]\d{1,4})?) ?%")
_HIGHEST_RATE = 27
_MOST_RATES, _MOST_LINES_A_RATE, _MOST_PRINTED = 4, 4, 40
# Tax that is rounded line by line strays from that of the whole.
_SLACK = Decimal("0.025")


class Rate(NamedTuple):
    start: int
    end: int
    value: Decimal


class RateLine(NamedTuple):
    rate: Rate
    tax: Figure
    net: Figure | None


def is_tax_on(net: Decimal, tax: Decimal, rate: Decimal) -> bool:
    return abs(net * rate / 100 - tax) <= min(_SLACK + net / 20_000, CENT + tax / 50)


def percentages(transcript: Transcript, start: int, end: int) -> list[Rate]:
    matches = _PERCENTAGE.finditer(transcript.text, start, end)
    return [Rate(*match.span(), Decimal(match[1].replace(",", "."))) for match in matches]


def printed_rates(transcript: Transcript, figures: list[Figure]) -> list[Rate]:
    """The last ones, since the summary follows the lines."""
    bare = [
        Rate(each.start, each.end, each.value)
        for each in figures
        if each.value in LEGAL_RATES and not each.currency
    ]
    marked = percentages(transcript, 0, len(transcript.text)) if "%" in transcript.text else []
    rates = [*marked[-_MOST_PRINTED:], *bare[-_MOST_PRINTED:]]
    return sorted(each for each in rates if each.value <= _HIGHEST_RATE)


def rate_lines(transcript: Transcript, rates: list[Rate], money: list[Figure]) -> list[RateLine]:
    starts = [each.start for each in money]
    printed = {abs(each.value): each for each in money}
    values = sorted(printed)

    def between(start: int, end: int) -> list[Figure]:
        return money[bisect_left(starts, start) : bisect_left(starts, end)]

    lines = []
    for rate in rates:
        start, end = row_span(transcript, rate.start)
        meanings = transcript.meanings_in(start, end)
        if "discount" in meanings:
            continue
        row = [each for each in between(start, end) if each.start != rate.start]
        is_marked = transcript.text[rate.end - 1] == "%"
        if line := _in_one_row(rate, row):
            lines.append(line)
        elif is_marked and "tax" in meanings:
            below = islice(transcript.column(transcript.part(rate.start, rate.end), 1), 1)
            near = [each for each in row if each.start > rate.start][:1] or row[-1:]
            near = near or [each for cell in below for each in between(cell.start, cell.end)]
            for tax in near:
                nets = (printed[each] for each in _bases(values, abs(tax.value), rate.value))
                lines.append(RateLine(rate, tax, next(nets, None)))
    return lines


def _in_one_row(rate: Rate, row: list[Figure]) -> RateLine | None:
    for net, tax in product(row, repeat=2) if len(row) < 8 else ():
        if net.value and net is not tax and is_tax_on(abs(net.value), abs(tax.value), rate.value):
            return RateLine(rate, tax, net)
    for gross, tax in product(row, repeat=2) if len(row) < 8 else ():
        if tax.value and is_tax_on(abs(gross.value) - abs(tax.value), abs(tax.value), rate.value):
            return RateLine(rate, tax, None)
    return None


def _bases(values: list[Decimal], tax: Decimal, rate: Decimal) -> list[Decimal]:
    """The printed amounts of which the tax is that rate, the closest first."""
    if not (rate and tax):
        return []
    exact = tax * 100 / rate
    index = bisect_left(values, exact)
    near = [each for each in values[max(0, index - 1) : index + 1] if is_tax_on(each, tax, rate)]
    return sorted(near, key=lambda each: abs(each - exact))


def breakdowns(lines: list[RateLine]) -> Iterator[list[RateLine]]:
    """Each way of taking at most one line for each rate, the fullest and the last printed first."""
    by_rate: dict[Decimal, dict[Decimal, RateLine]] = {}
    for line in sorted(lines, key=lambda line: (not line.net, -line.tax.start)):
        by_rate.setdefault(line.rate.value, {}).setdefault(abs(line.tax.value), line)
    choices: list[list[RateLine | None]] = [
        [*sorted(each.values(), key=lambda line: -abs(line.tax.value))[:_MOST_LINES_A_RATE], None]
        for each in islice(by_rate.values(), _MOST_RATES)
    ]
    for combination in product(*choices):
        if chosen := sorted(filter(None, combination)):
            yield chosen


def sum_of(parts: list[Figure]) -> Figure:
    """Their sum, placed over them all."""
    value = sum((abs(each.value) for each in parts), Decimal())
    return min(parts)._replace(end=max(parts).end, value=value)
