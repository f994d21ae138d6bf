"""Until when an identity paper holds."""

from liasse.extraction.entities.entity import Entity
from liasse.extraction.identity.face import Face
from liasse.extraction.identity.values import find_birth_date, find_issue_date
from liasse.extraction.patterns import LazyPattern
from liasse.models.papers import AnyPaper

_ISSUED_FOR_YEARS, _ADDED_YEARS, _ADULT_YEARS = 10, 5, 18
_FRENCH_CARD = LazyPattern(r"carte\s*nationale\s*d.?\s*identite|carte\s*valable\s*jusqu")
# It starts with the year and the month of the application.
_FORMER_CARDS_NUMBER = LazyPattern(r"(?:0[3-9]|1[0-3])[01]\d\w{3}\d{5}")


def last_valid_day(face: Face, zone: Entity | None, printed: str) -> str:
    birth, issue = find_birth_date(face, zone), find_issue_date(face)
    has_fifteen_years = issue and _years_later(issue.value, _ISSUED_FOR_YEARS + 1) < printed
    if has_fifteen_years or not _is_former_french_card(face, zone):
        return printed
    return _extended(printed, birth.value if birth else None)


def with_corrected_expiry(paper: AnyPaper) -> AnyPaper:
    """A person types the date that the card shows, so the law's years are added to it too."""
    expiry, number = paper.fields.get("expiryDate"), paper.fields.get("number")
    day = expiry.value if expiry else None
    if day and number and _FORMER_CARDS_NUMBER.fullmatch(number.value):
        day = _extended(day, next((each.birth_date for each in paper.parties), None))
    return paper.model_copy(update={"features": paper.features.model_copy(update={"expiry": day})})


def _is_former_french_card(face: Face, zone: Entity | None) -> bool:
    if zone:
        return zone.details.get("issuer") == "FRA" and "expiryDate" not in zone.details
    return bool(_FRENCH_CARD.search(face.transcript.folded))


def _extended(expiry: str, birth: str | None) -> str:
    """France added five years to the cards that it had issued to adults from 2004 to 2013."""
    issue = _years_later(expiry, -_ISSUED_FOR_YEARS)
    # A card expires on the eve of its tenth anniversary. Its back alone does not tell the age.
    is_in_period = "2004-01-01" <= issue < "2013-12-31"
    if not is_in_period or (birth and issue < _years_later(birth, _ADULT_YEARS)):
        return expiry
    return _years_later(expiry, _ADDED_YEARS).replace("-02-29", "-02-28")


def _years_later(day: str, years: int) -> str:
    return f"{int(day[:4]) + years}{day[4:]}"
