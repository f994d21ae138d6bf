"""Looking in the document for every value that Claude gives."""

import re
from collections.abc import Iterator
from typing import Any

from liasse.claude.questions import Analysis
from liasse.errors import LiasseError
from liasse.extraction.entities.amounts import format_amount
from liasse.extraction.entities.find import find_entities
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.transcript import Transcript
from liasse.extraction.values import normalised
from liasse.language_detection import detect_language
from liasse.models.page import Page

Json = dict[str, Any]


class _Evidence:
    def __init__(self, pages: list[Page]) -> None:
        self._transcript = transcript = Transcript(pages)
        self._found = find_entities(transcript, detect_language(transcript.text), frozenset(), None)

    def checked(self, name: str, given: str) -> Json:
        try:
            value = normalised(name, given)
            span = next(self._spans(name, value), None)
        except LiasseError:
            value, span = given, None
        page, box = self._transcript.locate(*span) if span else (None, None)
        return {
            "value": value,
            "source": "claude",
            "verified": span is not None,
            "page": page,
            "box": box,
        }

    def _spans(self, name: str, value: str) -> Iterator[tuple[int, int]]:
        found = self._found
        if name in {"net", "tax", "total"}:
            figures = sorted(found.figures, key=lambda each: each.is_whole)
            return (
                each[:2] for each in figures if format_amount(abs(each.value)) == value.lstrip("-")
            )
        if name == "currency":
            return (each[:2] for each in found.currency_signs if each[2] == value)
        if name in {"date", "dueDate", "iban"}:
            return ((each.start, each.end) for each in found.entities if each.value == value)
        words = re.findall(r"[^\W_]+", fold(value))
        pattern = r"(?<![^\W_])" + r"[\W_]{0,3}".join(words) + r"(?![^\W_])"
        return (match.span() for match in re.finditer(pattern, self._transcript.folded) if words)


def grounded(answers: list[Analysis], pages: list[Page]) -> Json:
    """One analysis from the answers for each part of a document."""
    evidence = _Evidence(pages)
    parties, dates, fields = {}, {}, dict[str, Json]()
    for answer in reversed(answers):  # So that the earliest part has the last word.
        for party in reversed(answer.parties):
            if party.name:
                checked = evidence.checked("seller", party.name)
                parties[alphanumeric(party.name)] = {"role": party.role, **checked}
        for date in answer.dates:
            if date.date:
                dates[date.date] = {"label": date.label, **evidence.checked("date", date.date)}
        for name, given in answer.fields:
            if given and given.strip():
                checked = evidence.checked(name, given)
                if checked["verified"] or name not in fields:
                    fields[name] = checked
    return {
        "summary": "\n\n".join(answer.summary for answer in answers if answer.summary),
        "documentType": answers[0].documentType if answers else "other",
        "parties": list(reversed(parties.values())),
        "dates": sorted(dates.values(), key=lambda date: date["value"]),
        "fields": fields,
    }
