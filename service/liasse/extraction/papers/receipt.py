"""A till receipt, a ticket or a card slip."""

from liasse.extraction.fields import bills
from liasse.extraction.paper_type import PaperType

RECEIPT = PaperType(
    "receipt",
    position=3,
    fields=bills.FIELDS,
    extract=bills.extract,
    may_be_untitled=bills.has_sums,
    main_fields=bills.MAIN_FIELDS,
    is_bill=True,
)
