"""A letter, a reminder included. Most are known by their set phrases."""

from liasse.extraction.fields.stated_dates import PLACE_AND_DAY, StatedDates
from liasse.extraction.paper_type import PageValues, Paper, PaperType, given


def _extract(paper: Paper, _: str) -> PageValues:
    return PageValues(given(date=StatedDates(paper).issued(PLACE_AND_DAY)))


LETTER = PaperType(
    "letter",
    position=7,
    extract=_extract,
    may_be_untitled=lambda paper: paper.transcript.count_distinct("letter-cue") > 0,
)
