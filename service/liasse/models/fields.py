"""The value of a field, where it stands, and how far it can be trusted."""

from decimal import Decimal
from typing import Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from liasse.models.base import Model
from liasse.models.page import Box

DOCUMENT_TYPE = "documentType"
"""The name under which the type is corrected, as a field would be."""

FieldSource = Literal["text", "embedded-xml", "claude", "user"]
Reason = Literal[
    "adds-up",
    "check-digits",
    "labelled",
    "repeated",
    "only-one",
    "letterhead",
    "legal-notice",
    "address-window",
    "country",
    "client",
    "known-supplier",
    "embedded-xml",
    "claude-agrees",
    "corrected",
    "approved",
]
ValueType = Literal["reference", "name", "date", "amount", "currency", "iban"]

# Named aliases, so that OpenAPI can list the types that `extraction/papers/` declares.
PaperTypeName = TypeAliasType("PaperTypeName", str)
DocumentType = TypeAliasType("DocumentType", str)

_MOST_ALTERNATIVES = 4


def format_amount(value: Decimal) -> str:
    cents = value.quantize(Decimal("0.01"))
    return f"{cents + 0:f}" if cents == value else format_number(value)


def format_number(value: Decimal) -> str:
    """A quantity or a rate, with no zeros to fill it out."""
    return f"{value.normalize():f}"


class Place(Model):
    """Both are null for a value that the pages do not show."""

    page: int | None = None
    box: Box | None = None


class SourcedValue(Model):
    value: str
    source: FieldSource
    page: int | None = None
    box: Box | None = None


class Alternative(Model):
    """A runner-up for a field."""

    value: str
    page: int | None = None
    box: Box | None = None
    confidence: float = 0


class FieldValue(SourcedValue):
    """It is `sure` only for one of its `reasons`. `confidence` is the chance that it is right."""

    sure: bool = False
    confidence: float = 0
    reasons: list[Reason] = Field(default_factory=list)
    alternatives: list[Alternative] = Field(default_factory=list)

    def as_alternative(self) -> Alternative:
        return Alternative(
            value=self.value, page=self.page, box=self.box, confidence=self.confidence
        )

    def among(self, *rivals: "FieldValue | None") -> "FieldValue":
        """With these, and their own runners-up, as its alternatives."""
        others = [
            each
            for rival in filter(None, rivals)
            for each in (rival.as_alternative(), *rival.alternatives)
        ]
        distinct: dict[str, Alternative] = {}
        for each in sorted([*others, *self.alternatives], key=lambda each: -each.confidence):
            if each.value != self.value:
                distinct.setdefault(each.value, each)
        return self.model_copy(update={"alternatives": [*distinct.values()][:_MOST_ALTERNATIVES]})


Fields = TypeAliasType("Fields", dict[str, FieldValue])
