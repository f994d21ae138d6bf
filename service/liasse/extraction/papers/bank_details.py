"""Bank details: a French RIB, or the like. The holder is given as `seller`."""

from liasse.extraction.fields.accounts import iban_field, ibans_in
from liasse.extraction.fields.parties import Parties
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType


def _extract(paper: Paper, _: str) -> PageValues:
    accounts = ibans_in(paper.found.entities)
    holder = Parties(paper.transcript, paper.found.entities).account_holder()
    fields = {"seller": holder} if holder else {}
    return PageValues(fields | iban_field(accounts), accounts=accounts)


BANK_DETAILS = PaperType(
    "bank-details",
    position=5,
    fields=COMMON_FIELDS | {"seller": "name", "iban": "iban"},
    extract=_extract,
    fits_title=lambda paper: paper.is_short and not paper.has_total,
    names_payee_account=True,
)
