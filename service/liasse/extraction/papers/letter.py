"""A letter, a reminder included. It has no title: `classify` knows it by its set phrases."""

from liasse.extraction.paper_type import PaperType

LETTER = PaperType("letter", position=7)
