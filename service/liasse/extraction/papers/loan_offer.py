"""A lender's offer. Its `price` is the property's, and its `total` the loan."""

from liasse.extraction.fields.currency import find_currency
from liasse.extraction.fields.price import NamedSums
from liasse.extraction.fields.reference import find_reference, reference_of
from liasse.extraction.fields.stated_dates import StatedDates
from liasse.extraction.fields.stated_sums import disagreements, stated_sums
from liasse.extraction.long_papers import is_another_clause
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.extraction.parcels import find_parcels
from liasse.extraction.people.labelled import addressees, cast_as, label, people_born, people_under
from liasse.extraction.people.person import Person
from liasse.extraction.sale_values import with_people
from liasse.extraction.sentences import wording
from liasse.models.sale import SaleFacts

_BORROWER = label(r"(?:co-? ?)?emprunt(?:eur|euse|rice)|borrower")
_LINES_OF_BORROWERS = 10
_NUMBER = reference_of("offre")
_ISSUED = wording(
    r"""\b(?:(?:emise?|editee?|etablie?|faite?)\b[^.;\d]{0,40}
    |date (?:d'emission|d'edition|de l'offre)[^.;\d]{0,15}|offre\b[^.;]{0,40}\bdu )\Z"""
)
_DATED = wording(r"(?:\Adate ?:?|, le|\Ale) \Z")
_ANOTHER_DAY = wording(r"\b(?:nee?s?|naissance|compromis|promesse|jusqu'au)\b[^.;\d]*\Z")
_OFFER = wording(r"\boffre (?:\w+ )?de (?:prets?|credit|financement)\b")
_TERMS = wording(r"\b(?:taeg|taux|mensualites?|rembours\w+)\b|\d ?%")
_TOP, _HEAD = 500, 5000


def _offers_a_loan(paper: Paper) -> bool:
    """It says so at its top, or has a heading for borrowers, which a compromis has not."""
    folded = paper.transcript.folded
    if "offre" not in folded[:_HEAD] or not _TERMS.search(folded, 0, _HEAD):
        return False
    if _OFFER.search(folded, 0, _TOP):
        return bool(_borrowers(paper))
    return "emprunteur" in folded[:_HEAD] and bool(_labelled_borrowers(paper))


def _borrowers(paper: Paper) -> list[Person]:
    """A lender gives their births, and nobody else's."""
    labelled = _labelled_borrowers(paper)
    if any(each.birth for each in labelled):
        return [each for each in labelled if each.given_names or each.legal_form]
    return people_born(paper) or labelled or list(addressees(paper))


def _labelled_borrowers(paper: Paper) -> list[Person]:
    return people_under(paper, _BORROWER, lines=_LINES_OF_BORROWERS, is_prose=True)


def _extract(paper: Paper, _: str) -> PageValues:
    stated = stated_sums(paper)
    sums = NamedSums(paper.transcript, stated)
    fields = given(
        number=find_reference(paper.transcript, _NUMBER),
        date=StatedDates(paper).issued(_ISSUED, _DATED, unless=_ANOTHER_DAY),
        price=sums.price()[0],
        total=sums.loan(),
        currency=find_currency(paper, None),
    )
    borrowers = _borrowers(paper)
    values = PageValues(fields, sale=SaleFacts(disagreements=disagreements(paper, stated)))
    return with_people(
        paper, values, cast_as("borrower", borrowers), find_parcels(paper.transcript)
    )


LOAN_OFFER = PaperType(
    "loan-offer",
    position=12,
    fields=COMMON_FIELDS | {"price": "amount", "total": "amount", "currency": "currency"},
    extract=_extract,
    may_be_untitled=lambda _: False,
    proves_itself=_offers_a_loan,
    goes_on=lambda file, before, page: (
        before[0].title == "loan-offer" and is_another_clause(file, before, page)
    ),
    main_fields=("date", "total"),
    main_roles=("borrower",),
    released_as="contract",
)
