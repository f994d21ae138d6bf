"""A fuel pump's ticket, which spreads its one line over several rows."""

from itertools import product

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.lines.factors import Number, gives, numbers_in
from liasse.extraction.transcript import Transcript
from liasse.models.fields import format_amount, format_number
from liasse.models.papers import LineItem

_MOST_LABELS = 3


def pump_line(transcript: Transcript, total: Figure) -> LineItem | None:
    """Only if the volume and the price make the total."""
    for fuel in transcript.terms("fuel")[:1]:
        for volume, price in product(
            _after(transcript, "quantity"), _after(transcript, "unit-price", "amount")
        ):
            if price.value != total.value and gives(volume, price, total.value):
                page, box = transcript.locate(
                    min(volume.start, fuel.start), max(price.end, fuel.end)
                )
                return LineItem(
                    description=transcript.text[fuel.start : transcript.cell_at(fuel.start).end],
                    quantity=format_number(volume.value),
                    unit_price=format_amount(price.value),
                    amount=format_amount(total.value),
                    page=page,
                    box=box,
                )
    return None


def _after(transcript: Transcript, *meanings: str) -> list[Number]:
    labels = transcript.terms(*meanings)[:_MOST_LABELS]
    spans = ((label.end, row_span(transcript, label.start)[1]) for label in labels)
    return [number for span in spans for number in numbers_in(transcript, *span)]
