"""An electronic invoice's lines and taxes, each with the row of the page that shows it."""

from collections.abc import Iterator

from liasse.einvoice.invoice import EInvoice, Values
from liasse.extraction.folding import fold
from liasse.extraction.transcript import Transcript
from liasse.models.fields import Place
from liasse.models.papers import LineItem, TaxLine

_SOUGHT_CHARACTERS = 30


def lines_of(invoice: EInvoice, transcript: Transcript) -> list[LineItem]:
    places = _places(invoice.lines, transcript)
    return [
        LineItem.model_validate(row | dict(place))
        for row, place in zip(invoice.lines, places, strict=True)
    ]


def taxes_of(invoice: EInvoice) -> list[TaxLine]:
    return [TaxLine.model_validate(row) for row in invoice.taxes]


def _places(rows: list[Values], transcript: Transcript) -> Iterator[Place]:
    """The page gives them in the same order."""
    reached = 0
    for row in rows:
        sought = fold(row.get("description", ""))[:_SOUGHT_CHARACTERS]
        start = transcript.folded.find(sought, reached) if sought else -1
        if start < 0:
            yield Place()
            continue
        cell = transcript.cell_at(start)
        reached = max([cell, *transcript.beside(cell, 1)]).end
        page, box = transcript.locate(start, reached)
        yield Place(page=page, box=box)
