"""An identity paper's number and dates. What a check digit proves comes before what is printed."""

import re

from liasse import clock
from liasse.extraction.entities.entity import Entity
from liasse.extraction.fields.field import TextField, labelled_field
from liasse.extraction.identity.face import Face
from liasse.extraction.patterns import LazyPattern

_NUMBER = LazyPattern(r"(?<![\w<])(?=[A-Z]*\d)(?:[A-Z\d]{7,14}|\d\d ?[A-Z]{2} ?\d{5})(?![\w<])")
# A French passport's, a card's of the former kind, and one's of the present kind.
_FRENCH_NUMBER = LazyPattern(
    r"(?<![\w<])(?:\d\d[A-Z]{2}\d{5}|\d{5}[\dAB][A-Z\d]\d{5}"
    r"|(?=\w*\d)(?=\w*[A-Z])[A-Z\d]{9})(?![\w<])"
)
_PROVEN = 0.999
_GUESSED = 0.7
_LONGEST_VALIDITY_YEARS = 15


def find_number(face: Face, zone: Entity | None) -> TextField | None:
    transcript = face.transcript
    if zone and zone.check != "invalid":
        printed = re.search(rf"{re.escape(zone.value)}(?![\w<])", transcript.text)
        span = printed.span() if printed else (zone.start, zone.end)
        return TextField(zone.value, span, _PROVEN, ("check-digits",))
    for places in face.boxes("number"):
        for place in places:
            if found := _NUMBER.search(transcript.text, place.start, place.end):
                number = found[0].replace(" ", "")
                if zone and zone.value == number:
                    return TextField(number, found.span(), _PROVEN, ("labelled", "repeated"))
                # O and 0 cannot be told apart by their look.
                is_read = transcript.cell_at(found.start()).page in transcript.scanned_pages
                if is_read or zone:
                    return TextField(number, found.span(), _GUESSED)
                return labelled_field(transcript, number, found.span())
    if found := _FRENCH_NUMBER.search(transcript.text):
        return TextField(found[0], found.span(), _GUESSED)
    return TextField(zone.value, (zone.start, zone.end)) if zone else None


def find_birth_date(face: Face, zone: Entity | None) -> TextField | None:
    if proven := _from_zone(face, zone, "birthDate"):
        return proven
    latest = clock.today().isoformat()
    for day in face.dated("birth"):
        if day.value > latest:  # Its year has two figures.
            return _guessed(day)._replace(value=f"{int(day.value[:4]) - 100}{day.value[4:]}")
        return _labelled(face, day)
    days = sorted(face.dates, key=lambda day: day.value)
    if len(days) > 1 and _years(days[0], days[-1]) > _LONGEST_VALIDITY_YEARS:
        return None if face.meaning_of(days[0]) else _guessed(days[0])
    return None


def find_issue_date(face: Face) -> TextField | None:
    return next((_labelled(face, day) for day in face.dated("issue")), None)


def find_expiry_date(face: Face, zone: Entity | None) -> TextField | None:
    """As printed."""
    if proven := _from_zone(face, zone, "expiryDate"):
        return proven
    earlier = max((day.value for day in face.dated("birth")[:1]), default="")
    if labelled := [day for day in face.dated("expiry") if day.value > earlier]:
        return _labelled(face, min(labelled, key=lambda day: day.value))
    last = max(face.dates, key=lambda day: day.value, default=None)
    # Nothing else on such a paper lies in the future.
    return _guessed(last) if last and last.value > clock.today().isoformat() else None


def _from_zone(face: Face, zone: Entity | None, name: str) -> TextField | None:
    if not zone or not (coded := zone.details.get(name)):
        return None
    # The zone leaves out the century.
    printed = next((day for day in face.dates if day.value[2:] == coded[2:]), None)
    place = printed or zone
    has_century = printed and printed.value[:4] in face.transcript.text[place.start : place.end]
    value = place.value if has_century and place.value[:2] in {"19", "20"} else coded
    return TextField(value, (place.start, place.end), _PROVEN, ("check-digits",))


def _labelled(face: Face, day: Entity) -> TextField:
    if any(each.start == day.start for each in face.paper.found.guessed_dates):
        return _guessed(day)
    return labelled_field(face.transcript, day.value, (day.start, day.end))


def _guessed(day: Entity) -> TextField:
    return TextField(day.value, (day.start, day.end), _GUESSED)


def _years(first: Entity, last: Entity) -> int:
    return int(last.value[:4]) - int(first.value[:4])
