"""Looking in the document for every value that Claude gives."""

from liasse import clock
from liasse.errors import LiasseError
from liasse.extraction.folding import alphanumeric
from liasse.extraction.locate import Locator
from liasse.extraction.papers import FIELDS
from liasse.extraction.values import parse_value
from liasse.models.analysis import AnalysedPart, Analysis, ClaudeValue, Usage
from liasse.models.fields import Place
from liasse.models.page import Page


def _verified(locator: Locator, field: str, given: str) -> ClaudeValue:
    try:
        value = parse_value(field, given)
        place = locator.place(FIELDS[field], value)
    except LiasseError:
        value, place = given, Place()
    return ClaudeValue(value=value, source="claude", verified=place.page is not None, **dict(place))


def analysis_of(parts: list[AnalysedPart], pages: list[Page]) -> Analysis:
    """One analysis from the answers for each part of a document."""
    locator, answers = Locator.of_pages(pages), [part.answer for part in parts]
    parties, dates, fields = {}, {}, dict[str, ClaudeValue]()
    for answer in reversed(answers):  # So that the earliest part has the last word.
        for party in reversed(answer.parties):
            if party.name:
                found = _verified(locator, "seller", party.name)
                parties[alphanumeric(party.name)] = found.model_copy(update={"role": party.role})
        for date in answer.dates:
            if date.date:
                found = _verified(locator, "date", date.date)
                dates[date.date] = found.model_copy(update={"label": date.label})
        for name, given in answer.fields.items():
            if given and given.strip():
                found = _verified(locator, name, given)
                if found.verified or name not in fields:
                    fields[name] = found
    return Analysis(
        summary="\n\n".join(answer.summary for answer in answers if answer.summary),
        document_type=answers[0].document_type if answers else "other",
        parties=list(reversed(parties.values())),
        dates=sorted(dates.values(), key=lambda date: date.value),
        fields=fields,
        model=parts[0].model if parts else None,
        usage=Usage(
            input_tokens=sum(part.usage.input_tokens for part in parts),
            output_tokens=sum(part.usage.output_tokens for part in parts),
        ),
        timestamp=clock.timestamp(),
    )
