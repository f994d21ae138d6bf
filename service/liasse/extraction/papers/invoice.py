"""An invoice."""

from liasse.extraction.fields import bills
from liasse.extraction.paper_type import PaperType

INVOICE = PaperType(
    "invoice",
    position=1,
    fields=bills.FIELDS,
    extract=bills.extract,
    may_be_untitled=bills.has_sums,
    main_fields=(*bills.MAIN_FIELDS, "number"),
    is_bill=True,
    names_payee_account=True,
)
