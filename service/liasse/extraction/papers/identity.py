"""A passport, an identity card or the like."""

from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.number_and_dates import date_label
from liasse.extraction.paper_type import PageValues, Paper, PaperType


def _extract(paper: Paper, _: str) -> PageValues:
    dates = of_type(paper.found.entities, "date")
    expiries = (each.value for each in dates if "expiry" in date_label(paper.transcript, each))
    return PageValues(expiry_date=min(expiries, default=None))


IDENTITY = PaperType(
    "identity",
    position=4,
    extract=_extract,
    fits_title=lambda paper: paper.is_short and not paper.has_total,
)
