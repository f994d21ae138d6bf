"""A passport, an identity card or the like."""

from liasse.extraction.fields.dates import Dates
from liasse.extraction.paper_type import PageValues, Paper, PaperType


def _extract(paper: Paper, _: str) -> PageValues:
    return PageValues(expiry_date=min(Dates(paper).labelled("expiry"), default=None))


IDENTITY = PaperType(
    "identity",
    position=4,
    extract=_extract,
    may_be_untitled=lambda paper: bool(paper.transcript.terms("surname")),
)
