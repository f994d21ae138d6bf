"""A notice of property tax, or of another tax."""

from liasse.extraction.paper_type import COMMON_FIELDS, PaperType

TAX_NOTICE = PaperType(
    "tax-notice",
    position=14,
    fields=COMMON_FIELDS | {"total": "amount", "currency": "currency", "dueDate": "date"},
    may_be_untitled=lambda _: False,
    released_as="other",
)
