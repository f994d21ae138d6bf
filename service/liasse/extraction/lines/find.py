"""A bill's lines, as results give them."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from liasse.extraction.fields.tax_rates import LEGAL_RATES, Rate, percentages
from liasse.extraction.lines.choice import SAME_COLUMN, Line, LineChooser
from liasse.extraction.lines.factors import Factors, Number, numbers_in
from liasse.extraction.lines.pump import pump_line
from liasse.extraction.lines.rows import Row, find_rows
from liasse.extraction.paper_type import Paper, Totals
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript
from liasse.models.fields import format_amount, format_number
from liasse.models.papers import LineItem

_MINUS_BEFORE = LazyPattern(r"(?<!\w)-[$€£]?\Z|\t-[$€£]? \Z|[$€£] ?-\Z")
_AROUND_A_DESCRIPTION = LazyPattern(r"\A ?[xX*]? |\A\*|(?: [xXà]|[ .:(@$€£*-])+\Z")
_LONGEST_FACTORS = 22
_MOST_WRAPPED_ROWS = 3
_LINE_GAP = 0.7


def find_lines(paper: Paper, totals: Totals) -> list[LineItem]:
    if totals.total and (item := pump_line(paper.transcript, totals.total)):
        return [item]
    rows = find_rows(paper)
    with_money = {row.number for row in rows}
    is_a_refund = bool(totals.total and totals.total.value < 0)
    return [
        _item(paper.transcript, line, with_money, is_a_refund=is_a_refund)
        for line in LineChooser(paper, totals, rows).lines()
    ]


def _item(
    transcript: Transcript, line: Line, with_money: set[int], *, is_a_refund: bool
) -> LineItem:
    row, factors = line.row, line.row.factors[line.amount]
    quantity, price = (_signed(transcript, each) for each in factors[:2])
    if is_a_refund and quantity and price and line.amount.value < 0 < quantity * price:
        quantity = -quantity  # Goods that came back.
    words = [_without_factors(transcript, cell, factors) for cell in row.description]
    words += map(transcript.text_of, _wrapped(transcript, row, with_money))
    rate = _tax_rate(transcript, row)
    page, box = transcript.locate(*row.span)
    return LineItem(
        description=" ".join(words) or None,
        quantity=None if quantity is None else format_number(quantity),
        unit_price=None if price is None else format_amount(price),
        tax_rate=None if rate is None else format_number(rate),
        amount=format_amount(line.amount.value),
        page=page,
        box=box,
    )


def _signed(transcript: Transcript, number: Number | None) -> Decimal | None:
    if number is None:
        return None
    is_negative = _MINUS_BEFORE.search(transcript.folded, max(0, number.start - 4), number.start)
    return -number.value if is_negative else number.value


def _without_factors(transcript: Transcript, cell: Cell, factors: Factors) -> str:
    start, end = cell[:2]
    for number in filter(None, (factors.quantity, factors.price)):
        if number.start == cell.start:
            start = number.end
        elif factors.price and start < number.start < end < number.start + _LONGEST_FACTORS:
            end = number.start
    return _AROUND_A_DESCRIPTION.sub("", transcript.text[start:end])


def _wrapped(transcript: Transcript, row: Row, with_money: set[int]) -> Iterator[Cell]:
    """The further rows of its description, in a table."""
    for cell in row.description[-1:] if row.header.titles else ():
        for each in islice(transcript.column(cell, 1, _LINE_GAP), _MOST_WRAPPED_ROWS):
            is_aligned = abs(transcript.box(each).left - transcript.box(cell).left) < SAME_COLUMN
            if not is_aligned or (each.row in with_money and each.row > row.number):
                return
            yield each


def _tax_rate(transcript: Transcript, row: Row) -> Decimal | None:
    bare = [Rate(*each) for each in numbers_in(transcript, *row.span) if each.value in LEGAL_RATES]
    for rate in (*percentages(transcript, *row.span), *bare):
        titles = row.header.over(transcript, rate.start, rate.end)
        if titles & {"tax", "tax-rate"} and not titles & {"amount", "total", "discount"}:
            return rate.value
    return None
