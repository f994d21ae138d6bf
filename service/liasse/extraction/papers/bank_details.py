"""Bank details: a French RIB, or the like. The holder is given as `seller`."""

from liasse.extraction.fields.accounts import find_iban, ibans_in
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.extraction.parties.find import find_holder


def _reads_like_one(paper: Paper) -> bool:
    return bool(ibans_in(paper) and paper.transcript.terms("bic", "holder")) and not paper.has_total


def _extract(paper: Paper, _: str) -> PageValues:
    accounts = ibans_in(paper)
    fields = given(seller=find_holder(paper), iban=find_iban(paper, accounts))
    return PageValues(fields, accounts=accounts)


BANK_DETAILS = PaperType(
    "bank-details",
    position=5,
    fields=COMMON_FIELDS | {"seller": "name", "iban": "iban"},
    extract=_extract,
    may_be_untitled=_reads_like_one,
    main_fields=("seller", "iban"),
    names_payee_account=True,
)
