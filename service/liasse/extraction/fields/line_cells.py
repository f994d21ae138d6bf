"""The cells of a line of an invoice: quantity and price by their product, then the description."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from liasse.extraction import vocabulary
from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.fields.tax_rates import CENT, LEGAL_RATES, Rate, percentages
from liasse.extraction.transcript import Cell, Transcript

_NUMBER = re.compile(
    r"(?<![\d.,/:])(?<![^\Wx])(?:[1-9]\d{0,2}(?:[ .,']\d{3}(?!\d))+|\d+)(?:[.,]\d+)?(?![\d/:]| ?%)"
)
_MOST_NUMBERS = 9
_WORDS = re.compile(r"[^\W\d]{3}")
_LEADING_COUNT = re.compile(
    r"(\d\d?)(?: ?[xX*])?(?:\t(?=[^\W\d])| (?=[^\W\d][^\t\n]*(?:\t[^a-z\n]*)?(?:\n|\Z)))"
)
_NO_DESCRIPTION = re.compile(
    f"{vocabulary.whole_words('months')}|{vocabulary.whole_words('currencies')}"
)
_CODE = re.compile(r"[A-Z\d][A-Z\d./_-]*\d[A-Z\d./_-]*")


class Number(NamedTuple):
    start: int
    end: int
    value: Decimal


class Header(NamedTuple):
    """The titles of the columns."""

    cells: list[tuple[float, float, set[str]]]
    """The left, the right and the meanings of each."""

    def over(self, transcript: Transcript, start: int, end: int) -> set[str]:
        row = transcript.cells_in(*row_span(transcript, start))
        if len(row) == len(self.cells) > 3:  # Titles are not always aligned as their columns are.
            return self.cells[row.index(transcript.cell_at(start))][2]
        box = transcript.locate(start, end)[1]
        gap, meanings = min(
            ((max(left - box.right, box.left - right), own) for left, right, own in self.cells),
            key=lambda pair: pair[0],
            default=(1, set()),
        )
        return meanings if gap < 0.04 else set()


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
    count, _, rest = match[0].partition(" ")
    if re.fullmatch(r"\d{3}[.,]\d\d", rest):  # A quantity close to its price.
        yield Number(match.start(), match.start() + len(count), Decimal(count))
        yield Number(match.end() - len(rest), match.end(), Decimal(rest.replace(",", ".")))


def factors_of(
    transcript: Transcript, amount: Figure, header: Header, extra_rows: list[tuple[int, int]]
) -> Factors:
    """`extra_rows` are its neighbours, in which a till prints "2 x 1.50"."""
    start, end = row_span(transcript, amount.start)
    numbers = numbers_in(transcript, start, amount.start) + numbers_in(transcript, amount.end, end)
    titles = {each: header.over(transcript, each.start, each.end) for each in numbers}
    rates = [each.value for each in percentages(transcript, start, end)]
    rates += [each.value for each in numbers if "discount" in titles[each]]
    scales = {Decimal(1), *(1 + sign * rate / 100 for rate in rates for sign in (1, -1))}

    def plausibility(pair: tuple[Number, Number]) -> tuple[bool, ...]:
        quantity, price = pair
        return (
            _has_a_sign(transcript, price),
            "quantity" in titles.get(quantity, ()),
            bool(titles.get(price, set()) & {"unit-price", "amount"}),
            _decimals(price) >= 2,
            _decimals(price) > _decimals(quantity),
            quantity.start != start or not header.cells,  # That may be the line's own number.
            quantity.start < price.start,
        )

    for row in (numbers, *(numbers_in(transcript, *span) for span in extra_rows)):
        pairs = [pair for pair in permutations(row, 2) if gives(*pair, abs(amount.value), scales)]
        if pairs:
            return Factors(*max(pairs, key=plausibility), is_proven=True)
    alone = [each for each in numbers if not _WORDS.search(_cell_before(transcript, each))]
    quantity = next((each for each in alone if "quantity" in titles[each]), None)
    if (
        not quantity
        and not header.cells
        and (count := _LEADING_COUNT.match(transcript.text, start))
    ):
        quantity = Number(*count.span(1), Decimal(count[1]))
    prices = [e for e in alone if titles[e] & {"unit-price", "amount"} and e.start < amount.start]
    readings = (each for each in prices if each.start == prices[0].start)
    return Factors(
        quantity, min(readings, key=lambda e: abs(e.value - abs(amount.value)), default=None)
    )


def _has_a_sign(transcript: Transcript, number: Number) -> bool:
    text = transcript.text
    return text.endswith(("$", "£", "€"), 0, number.start) or text.startswith(
        ("€", " €"), number.end
    )


def _decimals(number: Number) -> int:
    return -int(number.value.as_tuple().exponent)


def _cell_before(transcript: Transcript, number: Number) -> str:
    return transcript.text[transcript.cell_at(number.start).start : number.start]


def gives(
    quantity: Number, price: Number, amount: Decimal, scales: Iterable[Decimal | int] = (1,)
) -> bool:
    """`scales` allow for a discount, or for tax."""
    if not (amount and (quantity.end <= price.start or price.end <= quantity.start)):
        return False
    product = quantity.value * price.value
    slack = CENT if quantity.value > 1 else CENT / 2
    return any(abs(product * scale - amount) <= slack for scale in scales)


def tax_rate_of(transcript: Transcript, amount: Figure, header: Header) -> Decimal | None:
    start, end = row_span(transcript, amount.start)
    bare = [Rate(*each) for each in numbers_in(transcript, start, end) if each.value in LEGAL_RATES]
    for rate in (*percentages(transcript, start, end), *bare):
        titles = header.over(transcript, rate.start, rate.end)
        if titles & {"tax", "tax-rate"} and not titles & {"amount", "total", "discount"}:
            return rate.value
    return None


def description_in(transcript: Transcript, start: int, end: int, header: Header) -> Cell | None:
    """Of the cells between those offsets of one row, the one with most words."""
    cells = [each._replace(end=min(each.end, end)) for each in transcript.cells_in(start, end)]

    def wordiness(cell: Cell) -> float:
        words = _NO_DESCRIPTION.sub("", transcript.folded[cell.start : cell.end])
        letters = sum(map(str.isalpha, words))
        titles = header.over(transcript, cell.start, cell.end)
        is_a_unit = (
            titles & {"quantity", "unit-price", "amount", "not-a-sum"} and "item" not in titles
        )
        if not _WORDS.search(words) and not (letters > 2 and "item" in titles):
            return 0
        return 0 if is_a_unit and letters < 9 else letters * (2 if "item" in titles else 1)

    best = max(cells, key=wordiness, default=None)
    return best if best and wordiness(best) else None


def is_a_code(transcript: Transcript, cell: Cell) -> bool:
    return bool(_CODE.fullmatch(transcript.text, cell.start, cell.end))
