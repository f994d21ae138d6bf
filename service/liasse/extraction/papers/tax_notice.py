"""A notice of property tax, or of another tax."""

from itertools import product

from liasse.extraction.fields.clauses import clause_before, first_stated
from liasse.extraction.fields.currency import find_currency
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.stated_dates import PLACE_AND_DAY, StatedDates
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.extraction.parcels import find_parcels
from liasse.extraction.people.labelled import (
    addressees,
    cast_as,
    label,
    people_in_boxes,
    people_under,
)
from liasse.extraction.people.person import Person
from liasse.extraction.sale_values import with_people
from liasse.extraction.sentences import wording
from liasse.models.fields import format_amount

_OWNER = label(r"proprietaire|debiteur|redevable|contribuable|titulaire|destinataire")
_ISSUED = wording(
    r"""\b(?:etablissement|etablie? le|emise? le|emission|editee? le|edition
    |date de l'avis)\b[^\d]{0,15}\Z"""
)
_DATED = wording(r"(?:\Adate ?:?|, le|avis du) \Z")
_COLLECTED = wording(r"recouvrement[^\d]{0,10}\Z")
_DUE = wording(r"\b(?:limite|au plus tard|avant le|echeance|payer (?:pour )?le)\b[^\d]{0,30}\Z")
_TO_PAY = wording(r"\b(?:a (?:payer|regler|acquitter)|(?:montant|somme|total) due?|redevable de)\b")
_THE_TAX = wording(r"\b(?:montant|total)\b.{0,15}\b(?:impots?|taxes?|cotisations?)\b")
_TREASURY = wording(
    r"finances publiques|impots\.gouv|tresor public|numero fiscal|des impots|avis (?:d'imp|de tax)"
)
_A_TAX = wording(r"\btaxes? (?:foncieres?|d'habitation)")
_LINES_OF_OWNERS = 8
_HEAD = 1500


def _is_from_the_treasury(paper: Paper) -> bool:
    folded = paper.transcript.folded
    is_a_notice = _TREASURY.search(folded, 0, _HEAD) and _A_TAX.search(folded, 0, _HEAD)
    return bool(is_a_notice) and not paper.may_be_a_statement


def _total(paper: Paper) -> TextField | None:
    transcript = paper.transcript
    clauses = [
        (each, clause_before(transcript, (each.start, each.end))) for each in paper.found.figures
    ]
    for words in (_TO_PAY, _THE_TAX):
        stated = [
            (format_amount(each.value), (each.start, each.end))
            for each, clause in clauses
            if words.search(clause)
            and not (each.is_whole and (words is _TO_PAY or 1990 < each.value < 2100))
        ]
        if stated:
            return first_stated(transcript, stated)
    return None


def _owners(paper: Paper) -> list[Person]:
    """The list gives birth names, and the address may give a married one."""
    listed = people_under(paper, _OWNER, lines=_LINES_OF_OWNERS, surname_first=True)
    listed = listed or people_in_boxes(paper)
    addressed = list(addressees(paper, surname_first=True))
    for owner, person in product(listed, addressed):
        if (
            person.sex == "woman"
            and person.first_name == owner.first_name
            and person.surname != owner.surname
        ):
            owner.married_name = owner.married_name or person.surname
    return listed or addressed


def _extract(paper: Paper, _: str) -> PageValues:
    dates = StatedDates(paper)
    fields = given(
        date=dates.issued(_ISSUED, _DATED, PLACE_AND_DAY, _COLLECTED),
        dueDate=dates.after(_DUE) or dates.deadline(),
        total=_total(paper),
        currency=find_currency(paper, None),
    )
    return with_people(
        paper, PageValues(fields), cast_as("owner", _owners(paper)), find_parcels(paper.transcript)
    )


TAX_NOTICE = PaperType(
    "tax-notice",
    position=14,
    fields=COMMON_FIELDS | {"total": "amount", "currency": "currency", "dueDate": "date"},
    extract=_extract,
    may_be_untitled=lambda _: False,
    proves_itself=_is_from_the_treasury,
    main_fields=("total",),
    released_as="other",
)
