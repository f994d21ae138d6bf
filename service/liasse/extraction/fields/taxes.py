"""A bill's taxes by rate: only those that add up to its tax."""

from itertools import islice

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.labels import labels_above
from liasse.extraction.fields.relations import within_a_cent
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.fields.tax_rates import Rate, RateLine, is_tax_on, sum_of
from liasse.extraction.paper_type import Paper, Totals
from liasse.extraction.transcript import Transcript
from liasse.models.fields import format_amount, format_number
from liasse.models.papers import TaxLine

_MOST_LINES_ABOVE = 12


def taxes_by_rate(paper: Paper, totals: Totals) -> list[TaxLine]:
    if totals.tax is None:
        return []
    lines = _breakdown(paper, totals.tax) or _single_rate(paper, totals.tax, totals.net)
    sign = -1 if totals.total and totals.total.value < 0 else 1
    rows = []
    for line in lines:
        # Away from its tax, an amount may fit the rate by chance.
        is_trusted = all(each.net for each in lines) or _is_in_one_row(paper.transcript, line)
        net = (line.net if is_trusted else None) or (totals.net if len(lines) == 1 else None)
        page, box = paper.transcript.locate(line.tax.start, line.tax.end)
        amounts = {"net": net, "tax": line.tax}
        cells = {name: format_amount(sign * abs(e.value)) for name, e in amounts.items() if e}
        rows.append(TaxLine(rate=format_number(line.rate.value), page=page, box=box, **cells))
    return rows


def _breakdown(paper: Paper, tax: Figure) -> list[RateLine]:
    sums = within_a_cent(abs(tax.value))
    fitting = (e for e in paper.sums.breakdowns if sum_of([line.tax for line in e]).value in sums)
    return next(fitting, [])


def _single_rate(paper: Paper, tax: Figure, net: Figure | None) -> list[RateLine]:
    """It may be printed on the lines alone."""
    for rate in paper.sums.rates:
        fits = net and is_tax_on(abs(net.value), abs(tax.value), rate.value)
        if fits and _is_given_as_a_rate(paper.transcript, rate):
            return [RateLine(rate, tax, net)]
    return []


def _is_given_as_a_rate(transcript: Transcript, rate: Rate) -> bool:
    above = islice(labels_above(transcript, rate.start, rate.end), _MOST_LINES_ABOVE)
    titles = set().union(*(transcript.meanings_in(cell.start, cell.end) for cell in above))
    return transcript.text[rate.end - 1] == "%" or bool(titles & {"tax", "tax-rate"})


def _is_in_one_row(transcript: Transcript, line: RateLine) -> bool:
    start, end = row_span(transcript, line.tax.start)
    return line.net is not None and start <= line.net.start < end
