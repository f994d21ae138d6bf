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

_SUMS = frozenset({"total", "subtotal", "net", "gross", "tax", "due", "amount"})
_OTHER_VALUES = frozenset({"date", "amount", "iban", "phone", "address"})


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
        return self._place(self.span(value_type, value))

    def place_as_such(self, value_type: ValueType, value: str) -> Place:
        """Only where it stands as that kind of value, with its sign: a postcode is no amount."""
        spans = self._spans(value_type, value) if value else ()
        return self._place(next((s for s in spans if self._is_such(value_type, value, s)), None))

    def _place(self, span: Span | None) -> Place:
        page, box = self._transcript.locate(*span) if span else (None, None)
        return Place(page=page, box=box)

    def _is_such(self, value_type: ValueType, value: str, span: Span) -> bool:
        start, end = span
        around = {
            each.type for each in self._found.entities if each.start <= start < end <= each.end
        }
        figures = [each for each in self._found.figures if each.start <= start < end <= each.end]
        is_money = any(not each.is_whole for each in figures)
        match value_type:
            case "amount":
                is_labelled = "address" not in around and self._follows_a_label_of_sums(span)
                return (is_money or is_labelled) and figures[0].value == Decimal(value)
            case "date" | "iban":
                return value_type in around
            case "name":
                return any(map(str.isalpha, value)) and around.isdisjoint(_OTHER_VALUES)
            case "reference":
                return not is_money and around.isdisjoint({"location", *_OTHER_VALUES})
        return True

    def _follows_a_label_of_sums(self, span: Span) -> bool:
        """And ends its cell, as neither a count nor a postcode does."""
        cell = self._transcript.cell_at(span[0])
        start = next(self._transcript.beside(cell, -1), cell).start
        meanings = self._transcript.meanings_in(start, span[0])
        return span[1] == cell.end and not meanings.isdisjoint(_SUMS)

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
