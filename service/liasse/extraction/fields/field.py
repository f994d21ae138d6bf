"""The value of one field, and where the text gives it."""

from typing import Literal, NamedTuple

FIELD_NAMES = (
    *("number", "date", "dueDate", "seller", "buyer"),
    *("net", "tax", "total", "currency", "iban"),
)
DOCUMENT_TYPES = (
    *("invoice", "credit-note", "receipt"),
    *("identity", "bank-details", "contract", "letter", "other"),
)
PAYABLE_TYPES = frozenset({"invoice", "credit-note", "receipt"})


class Field(NamedTuple):
    value: str
    span: tuple[int, int] | None
    source: Literal["text", "embedded-xml"] = "text"
