"""The words that say what a value is: to its left, or at the head of its column."""

import re
from collections.abc import Iterator

from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript

BILL_TITLES = frozenset({"invoice", "credit-note", "receipt"})
LONGEST_LABEL = 60

_WORD = LazyPattern(r"[a-z]\.?[a-z]|[#°]")
_CURRENCY_ONLY = LazyPattern(r"[\W\d]*(eur|usd|gbp|chf|rm)?[\W\d]*")


def label_before(transcript: Transcript, start: int, earliest: int = 0) -> Cell | None:
    """The nearest words to the left on the row, from `earliest` on."""
    own = transcript.cell_at(start)
    for cell in (own._replace(end=start), *transcript.beside(own, -1)):
        first = max(cell.start, earliest, cell.end - LONGEST_LABEL)
        words = transcript.folded[first : cell.end]
        if _WORD.search(words) and not _CURRENCY_ONLY.fullmatch(words):
            is_sentence = cell.end - cell.start > LONGEST_LABEL and cell.start != own.start
            return None if is_sentence else cell._replace(start=first)
    return None


def labels_above(transcript: Transcript, start: int, end: int) -> Iterator[Cell]:
    """The short cells over a value, nearest first."""
    for cell in transcript.column(transcript.part(start, end), -1, reach=3.5):
        if cell.end - cell.start > LONGEST_LABEL:
            return
        yield cell


def is_all_terms(transcript: Transcript, cell: Cell) -> bool:
    """Whether it holds known words alone: "Date" does, and "Contract start date" does not."""
    terms = transcript.terms_in(cell.start, cell.end)
    edges = [cell.start, *(edge for term in terms for edge in term.span), cell.end]
    rest = " ".join(transcript.folded[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    return bool(terms) and not re.search(r"[^\W\d]{3}", rest)
