"""Looking in the document for every value that Claude gives."""

from typing import NamedTuple

from liasse import clock
from liasse.errors import LiasseError
from liasse.extraction.folding import alphanumeric
from liasse.extraction.locate import Locator
from liasse.extraction.papers import FIELDS
from liasse.extraction.review import released_name
from liasse.extraction.values import parse_value
from liasse.models.analysis import AnalysedPart, Analysis, Answer, ClaudeFields, ClaudeValue, Usage
from liasse.models.fields import Place
from liasse.models.page import Page


class AnalysedPaper(NamedTuple):
    pages: list[Page]
    parts: list[AnalysedPart]


def _verified(locator: Locator, field: str, given: str) -> ClaudeValue:
    try:
        value = parse_value(field, given)
        place = locator.place_as_such(FIELDS[field], value)
    except LiasseError:
        value, place = given, Place()
    return ClaudeValue(value=value, source="claude", verified=place.page is not None, **dict(place))


def analysis_of(papers: list[AnalysedPaper], main: int) -> Analysis:
    """One analysis from the answers for each part of each paper. `main` is that paper's index."""
    parties: dict[str, ClaudeValue] = {}
    dates: dict[str, ClaudeValue] = {}
    fields = []
    for paper in papers:
        locator, answers = Locator.of_pages(paper.pages), [part.answer for part in paper.parts]
        for party in (each for answer in answers for each in answer.parties):
            if party.name:
                found = _verified(locator, "seller", party.name)
                _keep(
                    parties, alphanumeric(party.name), found.model_copy(update={"role": party.role})
                )
        for date in (each for answer in answers for each in answer.dates):
            if date.date:
                found = _verified(locator, "date", date.date)
                _keep(dates, date.date, found.model_copy(update={"label": date.label}))
        fields.append(_fields(locator, answers))
    parts = [part for paper in papers for part in paper.parts]
    named_type = next((part.answer.document_type for part in papers[main].parts), "other")
    return Analysis(
        summary="\n\n".join(part.answer.summary for part in parts if part.answer.summary),
        document_type=released_name(named_type),
        parties=list(parties.values()),
        dates=sorted(dates.values(), key=lambda date: date.value),
        fields=fields[main],
        papers=fields if len(papers) > 1 else None,
        model=parts[0].model if parts else None,
        usage=Usage(
            input_tokens=sum(part.usage.input_tokens for part in parts),
            output_tokens=sum(part.usage.output_tokens for part in parts),
        ),
        timestamp=clock.timestamp(),
    )


def _fields(locator: Locator, answers: list[Answer]) -> ClaudeFields:
    fields: ClaudeFields = {}
    for answer in answers:
        for name, given in answer.fields.items():
            if name in FIELDS and given and given.strip():
                _keep(fields, name, _verified(locator, name, given))
    return fields


def _keep(values: dict[str, ClaudeValue], key: str, found: ClaudeValue) -> None:
    """The earliest that is verified."""
    if key not in values or (found.verified and not values[key].verified):
        values[key] = found
