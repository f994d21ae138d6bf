"""A credit note."""

from liasse.extraction.fields import bills
from liasse.extraction.paper_type import PaperType

CREDIT_NOTE = PaperType(
    "credit-note",
    position=2,
    fields=bills.FIELDS,
    extract=bills.extract,
    main_fields=(*bills.MAIN_FIELDS, "number"),
    is_bill=True,
)
