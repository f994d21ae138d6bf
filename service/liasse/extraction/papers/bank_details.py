"""Bank details: a French RIB, or the like. Its holders are also given as `seller`."""

from liasse.extraction.fields.accounts import find_iban, ibans_in
from liasse.extraction.fields.field import TextField, labelled_field
from liasse.extraction.folding import fold
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.extraction.parties.find import find_holder
from liasse.extraction.people.labelled import (
    cast_as,
    label,
    people_at_the_start,
    people_under,
    private_persons,
)
from liasse.extraction.people.person import Person
from liasse.extraction.sale_values import with_people

_HOLDER = label("(?:co-?)?titulaire|intitule|beneficiaire|account holder|account name")
_JOINT_TITLE = {"m", "mr", "monsieur", "ou", "et", "mme", "madame"}


def _reads_like_one(paper: Paper) -> bool:
    return bool(ibans_in(paper) and paper.transcript.terms("bic", "holder")) and not paper.has_total


def _is_whole_name(holder: TextField, person: Person) -> bool:
    """The scorer has learnt from firms' accounts, and hesitates over a private person's.

    With no title, what reads as a person may be the first line of a firm's longer name.
    """
    words = fold(f"{person.given_names} {person.surname}").split()
    may_go_on = any(holder.value in each.value for each in holder.alternatives)
    is_the_same = set(fold(holder.value).replace(".", " ").split()) - _JOINT_TITLE == set(words)
    return is_the_same and bool(person.given_names) and bool(person.sex or not may_go_on)


def _extract(paper: Paper, _: str) -> PageValues:
    accounts = ibans_in(paper)
    holder, labelled = find_holder(paper), people_under(paper, _HOLDER)
    if holder and not holder.is_sure and any(_is_whole_name(holder, each) for each in labelled):
        holder = labelled_field(paper.transcript, holder.value, holder.span)._replace(
            alternatives=holder.alternatives
        )
    fields = given(seller=holder, iban=find_iban(paper, accounts))
    holders = labelled or private_persons(paper, holder) or people_at_the_start(paper)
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
