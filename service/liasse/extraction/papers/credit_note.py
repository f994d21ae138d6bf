"""A credit note."""

from liasse.extraction.fields import bills
from liasse.extraction.paper_type import PaperType

CREDIT_NOTE = PaperType(
    "credit-note",
    position=2,
    fields=bills.FIELDS,
    extract=bills.extract,
    may_be_untitled=lambda paper: paper.has_a_negative_total,
    main_fields=(*bills.MAIN_FIELDS, "number"),
    is_bill=True,
)
