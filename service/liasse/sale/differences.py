"""What the papers say differently of one person: a spelling, or the date of birth."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from liasse.models.checks import PaperPlace
from liasse.models.sale import Sighting
from liasse.sale import names
from liasse.sale.people import Individual, Naming
from liasse.sale.places import place_on, sighting_of
from liasse.sale.slips import may_be_misread

Attribute = Literal["surname", "givenNames", "birthDate"]


@dataclass(frozen=True)
class Reading:
    naming: Naming
    written: str
    key: str
    """The same for two readings that agree."""

    @property
    def sighting(self) -> Sighting:
        filed, party = self.naming.filed, self.naming.party
        if self.written == party.given_names:  # They were read as the surname was.
            confidence = sighting_of(filed, party.surname).ocr_confidence
            return Sighting(page=party.page, box=party.box, ocr_confidence=confidence)
        return sighting_of(filed, self.written, party)

    @property
    def place(self) -> PaperPlace:
        return place_on(self.naming.filed, self.written, self.sighting)


@dataclass(frozen=True)
class Difference:
    person: Individual
    attribute: Attribute
    versions: list[list[Reading]]
    """The readings that agree with each other. The likeliest version is first."""

    @property
    def at_fault(self) -> list[Naming]:
        return [each.naming for version in self.versions[1:] for each in version]


def differences_among(people: Iterable[Individual]) -> Iterator[Difference]:
    """A surname that spouses share is told once."""
    told: set[tuple[str, ...]] = set()
    for person in people:
        for attribute, read in _READERS.items():
            versions = _versions(read(person))
            owner = "" if attribute == "surname" else person.id
            fact = (owner, *sorted(version[0].key for version in versions))
            if len(versions) > 1 and fact not in told:
                told.add(fact)
                yield Difference(person, attribute, versions)


def _birth_dates(person: Individual) -> Iterator[Reading]:
    for naming in person.namings:
        if born := naming.party.birth_date:
            yield Reading(naming, born, born)


def _surnames(person: Individual) -> Iterator[Reading]:
    """A name that is nothing like the deed's is a married name, and no misspelling."""
    first = person.first
    accepted = [*first.name.surnames, *first.partners_surnames]
    for naming in person.namings:
        surname, written = naming.name.surname, naming.party.surname
        if names.is_same_surname(first.name.surname, surname):
            yield Reading(naming, written, "".join(first.name.surname))
        elif names.is_near_surname(first.name.surname, surname) and not any(
            names.is_same_surname(each, surname) for each in accepted
        ):
            yield Reading(naming, written, "".join(surname))


def _given_names(person: Individual) -> Iterator[Reading]:
    pairs = {each: _disputed_given_name(person.first, each) for each in person.namings}
    disputed = next((pair[0] for pair in pairs.values() if pair), None)
    for naming, pair in pairs.items():
        spelling = pair[1] if pair else disputed
        if spelling and spelling in naming.name.given:
            yield Reading(naming, naming.party.given_names or "", spelling)


def _disputed_given_name(first: Naming, other: Naming) -> tuple[str, str] | None:
    """A misspelt one, or quite another under the same surname and date of birth."""
    known, given = first.name.given, other.name.given
    if misspelt := names.misspelt_given_name(known, given):
        return misspelt
    is_born_alike = first.party.birth_date and first.party.birth_date == other.party.birth_date
    is_unknown = first.name.words.isdisjoint(given) and not names.are_same_given_names(known, given)
    return (known[0], given[0]) if is_born_alike and is_unknown else None


_READERS: dict[Attribute, Callable[[Individual], Iterator[Reading]]] = {
    "surname": _surnames,
    "givenNames": _given_names,
    "birthDate": _birth_dates,
}


def _versions(readings: Iterable[Reading]) -> list[list[Reading]]:
    """Without those that OCR may have made of another."""
    by_key: dict[str, list[Reading]] = defaultdict(list)
    for reading in readings:
        by_key[reading.key].append(reading)
    for key in reversed(list(by_key)):
        sightings = [each.sighting for each in by_key[key]]
        if any(may_be_misread(key, sightings, other) for other in by_key if other != key):
            del by_key[key]
    return sorted(by_key.values(), key=_authority, reverse=True)


def _authority(version: list[Reading]) -> tuple[bool, int]:
    return any(each.naming.filed.paper.type == "identity" for each in version), len(version)
