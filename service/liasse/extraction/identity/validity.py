"""Until when an identity paper holds."""

import re

from liasse.extraction.entities.entity import Entity
from liasse.extraction.identity.face import Face
from liasse.extraction.identity.values import find_birth_date, find_issue_date

_ISSUED_FOR_YEARS, _ADDED_YEARS, _ADULT_YEARS = 10, 5, 18
_FRENCH_CARD = re.compile(r"carte\s*nationale\s*d.?\s*identite|carte\s*valable\s*jusqu")


def last_valid_day(face: Face, zone: Entity | None, printed: str) -> str:
    if _is_former_french_card(face, zone) and _is_extended(face, zone, printed):
        return _years_later(printed, _ADDED_YEARS).replace("-02-29", "-02-28")
    return printed


def _is_former_french_card(face: Face, zone: Entity | None) -> bool:
    if zone:
        return zone.details.get("issuer") == "FRA" and "expiryDate" not in zone.details
    return bool(_FRENCH_CARD.search(face.transcript.folded))


def _is_extended(face: Face, zone: Entity | None, expiry: str) -> bool:
    """France added five years to the cards that it had issued to adults from 2004 to 2013."""
    birth, issued = find_birth_date(face, zone), find_issue_date(face)
    issue = _years_later(expiry, -_ISSUED_FOR_YEARS)
    if issued and int(issued.value[:4]) < int(issue[:4]) - 1:
        return False  # It was printed with fifteen years.
    # A card expires on the eve of its tenth anniversary. A back alone does not tell the age.
    is_in_period = "2004-01-01" <= issue < "2013-12-31"
    return is_in_period and (not birth or _years_later(birth.value, _ADULT_YEARS) <= issue)


def _years_later(day: str, years: int) -> str:
    return f"{int(day[:4]) + years}{day[4:]}"
