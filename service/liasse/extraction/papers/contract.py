"""A contract or a deed."""

from liasse.extraction.paper_type import PaperType

CONTRACT = PaperType(
    "contract",
    position=6,
    may_be_untitled=lambda paper: paper.transcript.count_distinct("contract-cue") > 0,
)
