"""A survey of a property, or a dossier of several: energy, asbestos, lead, termites…"""

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.field import TextField, labelled_field
from liasse.extraction.fields.reference import find_reference, reference_of
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, Sheet, given
from liasse.extraction.parcels import find_parcels
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.people.labelled import cast_as, label, people_called, people_under
from liasse.extraction.sale_values import with_people
from liasse.extraction.surveys.built import built
from liasse.extraction.surveys.reports import Dossier
from liasse.extraction.surveys.traits import traits
from liasse.models.sale import SaleFacts

_NUMBER = reference_of("(?:dossier|rapports?|ademe)")
_OWNER = label("(?:donneur d'ordre ?(?:et|/) ?)?proprietaire")
_SELLER = label("vendeur")
_AS_OWNER = LazyPattern(r"(?:,\s|\s\()(?:en\squalite\sde\s)?(?:co)?proprietaires?\b(?!\s?:)")
_HEAD = 1500
_TITLE_ROWS = 12
_MOST_FOREIGN_CUES = 1
_FEWEST_IN_A_LETTER = 3
# A dossier also holds its author's certificates, insurance and sworn statement.
_TITLES_WITHIN = frozenset({"diagnostic", "other", "contract", None})


def _extract(paper: Paper, _: str) -> PageValues:
    dossier = Dossier(paper)
    fields = given(
        number=find_reference(paper.transcript, _NUMBER),
        date=_date(paper, dossier.made),
        expiryDate=_date(paper, dossier.first_expiry),
    )
    facts = SaleFacts(reports=dossier.reports(), built=built(paper), traits=traits(paper))
    owners = cast_as(
        "owner",
        people_under(paper, _OWNER)
        or people_called(paper, _AS_OWNER)
        or people_under(paper, _SELLER, lines=1),
    )
    return with_people(
        paper, PageValues(fields, sale=facts), owners, find_parcels(paper.transcript)
    )


def _date(paper: Paper, day: Entity | None) -> TextField | None:
    return labelled_field(paper.transcript, day.value, (day.start, day.end)) if day else None


def _opens_like_one(paper: Paper, start: int = 0) -> bool:
    meanings = paper.transcript.meanings_in(start, start + _HEAD)
    return bool(meanings & {"diagnostic", "diagnostic-cue"}) and "invoice" not in meanings


def _reads_like_one(paper: Paper) -> bool:
    """Deeds, quotes and letters name surveys too, so it takes several, or one at the very top."""
    transcript = paper.transcript
    if not _opens_like_one(paper) or paper.amount_roles & {"gross", "tax"}:
        return False
    if transcript.count_distinct("contract-cue") > _MOST_FOREIGN_CUES:
        return False
    starts = [each.span[0] for each in Dossier(paper).surveys]
    if not starts or min(starts) > _HEAD:
        return False
    if transcript.count_distinct("letter-cue") > _MOST_FOREIGN_CUES:
        return len(starts) >= _FEWEST_IN_A_LETTER and bool(transcript.terms("diagnostic"))
    return len(starts) > 1 or transcript.cell_at(starts[0]).row < _TITLE_ROWS


def _is_of_the_dossier(whole: Paper, before: list[Sheet], page: Sheet) -> bool:
    first = before[0]
    if page.title not in _TITLES_WITHIN or of_type(whole.entities_in(page.start, page.end), "mrz"):
        return False
    if first.title:
        return first.title == "diagnostic"
    return _opens_like_one(whole, first.start) and not whole.amounts_in(*first[:2])


DIAGNOSTIC = PaperType(
    "diagnostic",
    position=13,
    fields=COMMON_FIELDS | {"expiryDate": "date"},
    extract=_extract,
    may_be_untitled=lambda _: False,
    proves_itself=_reads_like_one,
    goes_on=_is_of_the_dossier,
    released_as="other",
)
