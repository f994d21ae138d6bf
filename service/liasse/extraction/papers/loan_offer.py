"""A lender's offer. Its `price` is the property's, and its `total` the loan."""

from liasse.extraction.paper_type import COMMON_FIELDS, PaperType

LOAN_OFFER = PaperType(
    "loan-offer",
    position=12,
    fields=COMMON_FIELDS | {"price": "amount", "total": "amount", "currency": "currency"},
    may_be_untitled=lambda _: False,
    released_as="contract",
)
