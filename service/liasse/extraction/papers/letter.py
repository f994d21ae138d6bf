"""A letter, a reminder included. Most are known by their set phrases."""

from liasse.extraction.paper_type import PaperType

LETTER = PaperType(
    "letter",
    position=7,
    may_be_untitled=lambda paper: paper.transcript.count_distinct("letter-cue") > 0,
)
