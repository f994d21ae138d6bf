"""A deed of sale, or the compromis or promesse that comes before it."""

from liasse.extraction.paper_type import COMMON_FIELDS, PaperType

DEED = PaperType(
    "deed",
    position=11,
    fields=COMMON_FIELDS
    | {"price": "amount", "currency": "currency", "iban": "iban", "dueDate": "date"},
    may_be_untitled=lambda _: False,
    released_as="contract",
)
