"""Whatever is of no other type."""

from liasse.extraction.paper_type import PaperType

OTHER = PaperType("other", position=1000)
