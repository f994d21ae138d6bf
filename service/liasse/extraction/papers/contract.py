"""A contract or a deed."""

from liasse.extraction.paper_type import PaperType

CONTRACT = PaperType("contract", position=6)
