"""Postal addresses, from their street words and postcodes, and the towns that they name."""

import re
from collections.abc import Iterator
from itertools import islice

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.proper_names import CAPITAL, PROPER_NAME, WORD
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript
from liasse.extraction.vocabulary import Term

STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]"
    "|UT|V[AT]|W[AIVY]"
)
_POSTCODES = {
    "US": rf"(?:{STATES}),? \d{{5}}(?:-\d{{4}})?",
    "GB": r"[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}",
    "CA": r"(?:\(?[A-Z]{2}\)?,? )?[A-Z]\d[A-Z] \d[A-Z]\d",
}
_TOWN_FIRST = "|".join(f"(?P<{country}>{code})" for country, code in _POSTCODES.items())
_TOWNS = [
    LazyPattern(
        rf"(?:[A-Z]{{1,2}}[- ])?(?:\d\d ?\d{{3}}|\d{{4}}(?: [A-Z]{{2}})?),? (?P<town>{PROPER_NAME})"
    ),
    LazyPattern(rf"(?P<town>{PROPER_NAME})(?:,? |\n)(?:{_TOWN_FIRST})\b"),
    LazyPattern(rf"(?:à )?(?P<town>{PROPER_NAME}) \(\d{{5}}\)"),
]
_TOWN_BEFORE = LazyPattern(rf"(?P<town>{PROPER_NAME}) \([^()\n]{{2,30}}\),?[ \n]\Z")
POSTCODE_IN_TEXT = LazyPattern(rf"(?<=[a-z,] )(?:{_TOWN_FIRST})\b")
_JOIN = LazyPattern(r",?[ \n]{1,2}(?:[-–•·●|] )?")
_NUMBER_BEFORE = LazyPattern(r"(?<![\w,.])\d{1,5}(?:-\d{1,4})?(?: ?(?i:bis|ter|[a-d]))?,? \Z")
_STREET_NAME = LazyPattern(r"\.?(?: (?!\d{5}\b|\d\d \d{3}\b|à |[-–•·●|] )[\w'’-]{1,30}+){1,7}")
_NAME_BEFORE = LazyPattern(
    rf"(?<![\w,.])\d{{1,5}}[A-Za-z]?,? (?:(?:{WORD}|\d+(?:st|nd|rd|th))\.? ){{1,4}}\Z"
)
_FLAT = LazyPattern(r"\.?(?:,? (?:Suite|Unit|Apt|Floor)\.? \w{1,5})?")
_NUMBER_AFTER = LazyPattern(r"\.? ?\d{1,4} ?[a-z]?\b")
_PLACE = LazyPattern(rf"[ \n]({PROPER_NAME})")


def town_at(text: str, start: int) -> re.Match[str] | None:
    return next((match for pattern in _TOWNS if (match := pattern.match(text, start))), None)


def find_places(transcript: Transcript) -> Iterator[Entity]:
    text, reached = transcript.text, 0
    for term in transcript.terms("street-first", "street-last", "street-then-number"):
        if term.start < reached or not (street := _street(text, term)):
            continue
        start, end = street
        join = _JOIN.match(text, end)
        town = town_at(text, join.end()) if join else None
        if town:
            end = town.end()
        elif town := _TOWN_BEFORE.search(text, max(0, start - 70), start):
            start = town.start()
        value = re.sub(r",?\n+| [-–•·●|] ", ", ", text[start:end])
        if not town and (town := _town_below(transcript, start, end)):
            value += ", " + town[0].replace("\n", " ")
        is_numbered_and_named = re.match(rf"\d.* \S*{CAPITAL}", value)
        if town or is_numbered_and_named:
            reached = end
            yield Entity("address", start, end, value)
        if town:
            yield _location(town, "town")
    for term in transcript.terms("before-place"):
        if place := _PLACE.match(text, term.end):
            yield _location(place, 1)


def _location(match: re.Match[str], group: int | str) -> Entity:
    name = re.sub(r"(?i) (cedex|le|tél|tel|france)\b.*", "", match[group])
    return Entity("location", match.start(group), match.start(group) + len(name), name)


def _street(text: str, term: Term) -> tuple[int, int] | None:
    earliest = max(0, term.start - 60)
    if "street-last" in term.meanings and (name := _NAME_BEFORE.search(text, earliest, term.start)):
        flat = _FLAT.match(text, term.end)
        if text[term.start].isupper() and flat:
            return name.start(), flat.end()
    if "street-first" in term.meanings and (name := _STREET_NAME.match(text, term.end)):
        number = _NUMBER_BEFORE.search(text, max(0, term.start - 16), term.start)
        return number.start() if number else term.start, name.end()
    if "street-then-number" in term.meanings and (number := _NUMBER_AFTER.match(text, term.end)):
        name = re.compile(rf"(?:\b{WORD}[ -])?\Z").search(text, earliest, term.start)
        stands_alone = term.end - term.start <= len("strasse")
        return name.start() if name and stands_alone else term.start, number.end()
    return None


def _town_below(transcript: Transcript, start: int, end: int) -> re.Match[str] | None:
    if transcript.cell_at(start).start != start:
        return None
    below = islice(transcript.column(transcript.part(start, end), 1), 3)
    return next((town for cell in below if (town := town_at(transcript.text, cell.start))), None)
