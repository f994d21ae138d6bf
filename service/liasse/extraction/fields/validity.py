"""Until when an identity document holds."""

from liasse.extraction.entities.entity import Entity, of_type

_ISSUED_FOR_YEARS, _ADDED_YEARS, _ADULT_YEARS = 10, 5, 18


def last_valid_day(entities: list[Entity], printed: str | None) -> str | None:
    zones = of_type(entities, "mrz")
    expiry = min(filter(None, (zone.details.get("expiryDate") for zone in zones)), default=printed)
    if expiry and any(_is_extended(zone, expiry) for zone in zones):
        return _years_later(expiry, _ADDED_YEARS).replace("-02-29", "-02-28")
    return expiry


def _is_extended(zone: Entity, expiry: str) -> bool:
    """France added five years to the cards that it had issued to adults from 2004 to 2013."""
    birth, issue = zone.details.get("birthDate"), _years_later(expiry, -_ISSUED_FOR_YEARS)
    is_former_french_card = zone.details.get("issuer") == "FRA" and "expiryDate" not in zone.details
    # A card expires on the eve of its tenth anniversary.
    is_in_period = "2004-01-01" <= issue < "2013-12-31"
    return (
        is_former_french_card
        and is_in_period
        and bool(birth and _years_later(birth, _ADULT_YEARS) <= issue)
    )


def _years_later(day: str, years: int) -> str:
    return f"{int(day[:4]) + years}{day[4:]}"
