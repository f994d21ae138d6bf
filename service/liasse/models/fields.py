"""The value of a field, where it stands, and a person's corrections."""

from decimal import Decimal
from typing import Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from liasse.models.base import Model, Record, Timestamp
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
    "client",
    "known-supplier",
    "embedded-xml",
    "corrected",
    "approved",
]
ValueType = Literal["reference", "name", "date", "amount", "currency", "iban"]

# A named alias, so that OpenAPI can list the types that `extraction/papers/` declares.
DocumentType = TypeAliasType("DocumentType", str)


def format_amount(value: Decimal) -> str:
    cents = value.quantize(Decimal("0.01"))
    return f"{cents + 0:f}" if cents == value else f"{value.normalize():f}"


class Place(Model):
    """Both are null for a value that the pages do not show."""

    page: int | None = None
    box: Box | None = None


class FieldValue(Model):
    value: str
    source: FieldSource
    page: int | None = None
    box: Box | None = None


Fields = TypeAliasType("Fields", dict[str, FieldValue])


class Correction(Model):
    """One change by a person. "" says that there is no such value, and null withdraws one."""

    timestamp: Timestamp
    field: str
    old: str | None
    new: str | None
    page: int | None = None
    box: Box | None = None


class Corrections(Record):
    """`<hash>.corrections`: the values in force, and the changes that led to them, oldest first."""

    values: dict[str, str]
    log: list[Correction] = Field(default_factory=list)

    def extended(self, changes: list[Correction]) -> "Corrections":
        merged = self.values | {change.field: change.new for change in changes}
        values = {name: value for name, value in merged.items() if value is not None}
        return Corrections(values=values, log=[*self.log, *changes])

    def latest(self, name: str) -> Correction | None:
        """The change that gave the value in force, if the log has it."""
        change = next((each for each in reversed(self.log) if each.field == name), None)
        return change if change and change.new == self.values.get(name) else None
