"""A passport, an identity card or the like. Its `date` is that of its issue."""

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.folding import alphanumeric
from liasse.extraction.identity.face import Face
from liasse.extraction.identity.holder import find_holders
from liasse.extraction.identity.validity import last_valid_day
from liasse.extraction.identity.values import find_expiry_date, find_issue_date, find_number
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, Sheet, given
from liasse.models.sale import SaleFacts

_LONGEST_SIDE = 900  # In characters.
_SURNAME_START = 5


def _extract(paper: Paper, _: str) -> PageValues:
    face, zones = Face(paper), of_type(paper.found.entities, "mrz")
    # Of several, the one that expires first is the one to hear of.
    zone = min(zones, key=lambda each: each.details.get("expiryDate") or "never", default=None)
    expiry = find_expiry_date(face, zone)
    holders, sightings = find_holders(face, zones)
    return PageValues(
        given(number=find_number(face, zone), date=find_issue_date(face), expiryDate=expiry),
        expiry_date=last_valid_day(face, zone, expiry.value) if expiry else None,
        parties=holders,
        sale=SaleFacts(sightings=sightings),
    )


def _is_the_other_side(whole: Paper, before: list[Sheet], page: Sheet) -> bool:
    sides = [*before, page]
    if len(sides) != 2 or any(each.end - each.start > _LONGEST_SIDE for each in sides):
        return False
    titles = {each.title for each in sides}
    if not titles <= {"identity", None} or whole.amounts_in(before[0].start, page.end):
        return False
    zones = of_type(whole.entities_in(before[0].start, page.end), "mrz")
    named = [each for each in sides if "surname" in whole.transcript.meanings_in(*each[:2])]
    if not zones:
        return "identity" in titles and len(named) == 1
    return len(zones) == 1 and all(_bears_the_name(whole, each, zones[0]) for each in named)


def _bears_the_name(whole: Paper, side: Sheet, zone: Entity) -> bool:
    text = alphanumeric(whole.transcript.text[side.start : side.end])
    surname = alphanumeric(zone.details.get("surname") or "")[:_SURNAME_START]
    return surname in text or zone.value.lower() in text


IDENTITY = PaperType(
    "identity",
    position=4,
    fields=COMMON_FIELDS | {"expiryDate": "date"},
    extract=_extract,
    may_be_untitled=lambda paper: bool(paper.transcript.terms("surname")),
    goes_on=_is_the_other_side,
)
