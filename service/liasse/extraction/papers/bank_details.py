"""Bank details: a French RIB, or the like. Its holders are also given as `seller`."""

from liasse.extraction.fields.accounts import find_iban, ibans_in
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.extraction.parties.find import find_holder
from liasse.extraction.people.labelled import (
    cast_as,
    label,
    people_at_the_start,
    people_under,
    private_persons,
)
from liasse.extraction.sale_values import with_people

_HOLDER = label("(?:co-?)?titulaire|intitule|beneficiaire|account holder|account name")


def _reads_like_one(paper: Paper) -> bool:
    return bool(ibans_in(paper) and paper.transcript.terms("bic", "holder")) and not paper.has_total


def _extract(paper: Paper, _: str) -> PageValues:
    accounts = ibans_in(paper)
    fields = given(seller=find_holder(paper), iban=find_iban(paper, accounts))
    holders = people_under(paper, _HOLDER) or private_persons(paper, fields.get("seller"))
    holders = holders or people_at_the_start(paper)
    return with_people(paper, PageValues(fields, accounts=accounts), cast_as("holder", holders))


BANK_DETAILS = PaperType(
    "bank-details",
    position=5,
    fields=COMMON_FIELDS | {"seller": "name", "iban": "iban"},
    extract=_extract,
    may_be_untitled=_reads_like_one,
    main_fields=("seller", "iban"),
    names_payee_account=True,
)
