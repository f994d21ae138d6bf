"""A line's quantity and unit price: the two numbers whose product is its amount."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.fields.tax_rates import CENT, percentages
from liasse.extraction.lines.headers import Header
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

_NUMBER = LazyPattern(
    r"(?<![\d.,/:])(?<![^\Wx])(?:[1-9]\d{0,2}(?:[ .,']\d{3}(?!\d))+|\d+)(?:[.,]\d+)?(?![\d/:]| ?%)"
)
_MOST_NUMBERS = 9
_WORD = LazyPattern(r"[^\W\d]{3}")
_UNIT = LazyPattern(r" ?(?:[x×@*]|[a-z]{1,3}\.?[\t ])")
_TIMES = LazyPattern(r"\d\D{0,5}[x@*×a] ?\W?\d")
# "2 Coffee", in a row that has nothing else but amounts.
_LEADING_COUNT = LazyPattern(
    r"(\d\d?)(?: ?[xX*])?(?:\t(?=[^\W\d])| (?=[^\W\d][^\t\n]*(?:\t[^a-z\n]*)?(?:\n|\Z)))"
)
_PRICE_TITLES = frozenset({"unit-price", "amount"})


class Number(NamedTuple):
    start: int
    end: int
    value: Decimal

    @property
    def decimals(self) -> int:
        return -int(self.value.as_tuple().exponent)


class Factors(NamedTuple):
    quantity: Number | None = None
    price: Number | None = None
    is_proven: bool = False


def numbers_in(transcript: Transcript, start: int, end: int) -> list[Number]:
    """Each reading of each: 1,500 is one and a half, or fifteen hundred."""
    matches = list(_NUMBER.finditer(transcript.folded, start, end))[-_MOST_NUMBERS:]
    return [number for match in matches for number in _readings(match)]


def _readings(match: re.Match[str]) -> Iterator[Number]:
    *groups, last = re.split(r"[ .,']", match[0])
    mark = match[0][-len(last) - 1] if groups else ""
    if mark in {".", ","}:
        yield Number(*match.span(), Decimal(f"{''.join(groups)}.{last}"))
    if not groups or (len(last) == 3 and groups[0] != "0"):
        yield Number(*match.span(), Decimal("".join([*groups, last])))
    if pair := re.fullmatch(r"(\d+) (\d{3}[.,]\d\d)", match[0]):  # A quantity close to its price.
        count, rest = pair.groups()
        yield Number(match.start(), match.start() + len(count), Decimal(count))
        yield Number(match.end() - len(rest), match.end(), Decimal(rest.replace(",", ".")))


def gives(
    quantity: Number, price: Number, amount: Decimal, scales: Iterable[Decimal | int] = (1,)
) -> bool:
    """`scales` allow for a discount, or for tax."""
    product, slack = quantity.value * price.value, CENT if quantity.value > 1 else CENT / 2
    are_apart = quantity.end <= price.start or price.end <= quantity.start
    return bool(amount) and are_apart and any(abs(product * s - amount) <= slack for s in scales)


class RowNumbers:
    """The numbers of one row, and of those beside it that may belong to the same line."""

    def __init__(self, transcript: Transcript, offset: int, header: Header) -> None:
        self._transcript, self._header = transcript, header
        self._start, self._end = start, end = row_span(transcript, offset)
        self._numbers = numbers_in(transcript, start, end)
        self._titles = {each: header.over(transcript, *each[:2]) for each in self._numbers}
        rates = [each.value for each in percentages(transcript, start, end)]
        rates += [each.value for each in self._numbers if "discount" in self._titles[each]]
        self._scales = {Decimal(1), *(1 + sign * rate / 100 for rate in rates for sign in (1, -1))}

    def factors(self, amount: Figure) -> Factors:
        others = [each for each in self._numbers if not amount.start <= each.start < amount.end]
        size = abs(amount.value)
        for numbers in self._places_to_look(others):
            pairs = [pair for pair in permutations(numbers, 2) if gives(*pair, size, self._scales)]
            if pairs:
                best = max(pairs, key=lambda pair: self._plausibility(pair[0], pair[1], amount))
                return Factors(*best, is_proven=True)
        return self._by_titles(others, amount)

    def _places_to_look(self, own: list[Number]) -> Iterator[list[Number]]:
        """A till prints "2 x 1.50" on a row of its own; a table may set the quantity a row off."""
        yield own
        transcript = self._transcript
        for offset in (max(0, self._start - 2), self._end + 2):
            start, end = row_span(transcript, transcript.cell_at(offset).start)
            if not self._header.titles:
                if _TIMES.search(transcript.folded, start, end):
                    yield numbers_in(transcript, start, end)
            elif own and len(transcript.cells_in(start, end)) <= 2:
                near = numbers_in(transcript, start, end)
                yield own + [e for e in near if "quantity" in self._header.over(transcript, *e[:2])]

    def _plausibility(self, quantity: Number, price: Number, amount: Figure) -> float:
        """A product does not say which of its factors is the quantity."""
        text = self._transcript.folded
        has_a_sign = text.endswith(("$", "£", "€"), 0, price.start)
        signs = (
            (3, has_a_sign or text.startswith(("€", " €"), price.end)),
            (2, "quantity" in self._titles.get(quantity, ())),
            (1, bool(self._titles.get(price, set()) & _PRICE_TITLES)),
            (1, price.decimals >= 2),
            (1, self._transcript.cell_at(quantity.start).start == quantity.start),
            (1, price.decimals > quantity.decimals),
            (1, bool(_UNIT.match(text, quantity.end))),
            (1.5, quantity.start < price.start < amount.start),
            (-0.5, quantity.start == self._start),  # That may be the line's own number.
        )
        return sum(points for points, holds in signs if holds)

    def _by_titles(self, numbers: list[Number], amount: Figure) -> Factors:
        transcript = self._transcript
        alone = [
            each
            for each in numbers
            if not _WORD.search(transcript.text, transcript.cell_at(each.start).start, each.start)
        ]
        quantity = next((each for each in alone if "quantity" in self._titles[each]), None)
        if not self._header.titles and (
            count := _LEADING_COUNT.match(transcript.text, self._start)
        ):
            quantity = Number(*count.span(1), Decimal(count[1]))
        prices = [e for e in alone if self._titles[e] & _PRICE_TITLES and e.start < amount.start]
        readings = [each for each in prices if each.start == prices[0].start]
        price = min(readings, key=lambda each: abs(each.value - abs(amount.value)), default=None)
        return Factors(quantity, price)
