"""A letter, a reminder included. Most are known by their set phrases."""

from liasse.extraction.paper_type import PaperType

LETTER = PaperType("letter", position=7)
