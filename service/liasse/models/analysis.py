"""What Claude said of a document."""

from pydantic import Field
from typing_extensions import TypeAliasType

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.fields import SourcedValue


class Usage(Model):
    input_tokens: int = 0
    output_tokens: int = 0


class ClaudeValue(SourcedValue):
    """`verified` says that the document has this value, not that it has this meaning."""

    verified: bool
    role: str | None = None
    """Of a party."""
    label: str | None = None
    """Of a date."""


ClaudeFields = TypeAliasType("ClaudeFields", dict[str, ClaudeValue])


class Analysis(Model):
    summary: str
    document_type: str
    parties: list[ClaudeValue]
    dates: list[ClaudeValue]
    fields: ClaudeFields
    papers: Omittable[list[ClaudeFields]] = None
    """The fields of each, where it was asked about several."""
    model: str | None
    usage: Usage
    timestamp: Timestamp


class AnsweredParty(Model):
    name: str | None
    role: str | None


class AnsweredDate(Model):
    date: str | None
    label: str | None


class Answer(Model):
    """About one part of the text, as it came."""

    summary: str | None
    document_type: str
    parties: list[AnsweredParty]
    dates: list[AnsweredDate]
    fields: dict[str, str | None]


class AnalysedPart(Model):
    answer: Answer
    model: str
    usage: Usage


class AnalysisRecord(Record):
    """`<hash>.analysis`: each part by the hash of its text, then the whole once all have come."""

    parts: dict[str, AnalysedPart] = Field(default_factory=dict)
    analysis: Analysis | None = None
