"""Where the pages show a value that comes from elsewhere: XML, Claude or a person."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Self

from liasse.extraction.entities.find import FoundEntities, find_entities
from liasse.extraction.fields.field import Span
from liasse.extraction.folding import fold
from liasse.extraction.transcript import Transcript
from liasse.language_detection import detect_language
from liasse.models.fields import Place, ValueType
from liasse.models.page import Page


class Locator:
    def __init__(self, transcript: Transcript, found: FoundEntities) -> None:
        self._transcript = transcript
        self._found = found

    @classmethod
    def of_pages(cls, pages: list[Page]) -> Self:
        transcript = Transcript(pages)
        return cls(transcript, find_entities(transcript, detect_language(transcript.text)))

    def place(self, value_type: ValueType, value: str) -> Place:
        """`value` is in the form that results use."""
        if span := self.span(value_type, value):
            page, box = self._transcript.locate(*span)
            return Place(page=page, box=box)
        return Place()

    def span(self, value_type: ValueType, value: str) -> Span | None:
        return next(self._spans(value_type, value), None) if value else None

    def _spans(self, value_type: ValueType, value: str) -> Iterator[Span]:
        found = self._found
        if value_type == "amount":
            # Totals come last, and a bare whole number is the least likely to be one.
            figures = sorted(found.figures, key=lambda figure: (figure.is_whole, -figure.start))
            size = abs(Decimal(value))
            yield from ((each.start, each.end) for each in figures if abs(each.value) == size)
        elif value_type == "currency":
            yield from ((start, end) for start, end, code in found.currency_signs if code == value)
        else:
            yield from ((each.start, each.end) for each in found.entities if each.value == value)
            yield from self._spans_of_words(value)

    def _spans_of_words(self, value: str) -> Iterator[Span]:
        """Whatever their case, accents and punctuation."""
        if words := re.findall(r"[^\W_]+", fold(value)):
            pattern = r"(?<![^\W_])" + r"[\W_]{0,3}".join(words) + r"(?![^\W_])"
            yield from (match.span() for match in re.finditer(pattern, self._transcript.folded))
