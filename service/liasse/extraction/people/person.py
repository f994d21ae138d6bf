"""Someone who is named at one place of a paper."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from liasse.extraction.entities.entity import Entity
from liasse.extraction.fields.field import Span
from liasse.extraction.folding import alphanumeric
from liasse.extraction.sightings import sighting
from liasse.extraction.transcript import Transcript
from liasse.models.sale import Party, Role, Sighting

Sex = Literal["man", "woman"]


class Person(Struct, eq=False):
    start: int
    end: int
    surname: str
    surname_span: Span
    given_names: str = ""
    married_name: str = ""
    sex: Sex | None = None
    legal_form: str = ""
    given_span: Span | None = None
    """Where a form has them in a box of their own."""
    birth: Entity | None = None
    standing: Literal["party", "spouse", "third-party"] = "party"
    """A `spouse` is only cited, as in "veuve de…". A notary or a proxy is a `third-party`."""

    def is_the_same_as(self, other: "Person") -> bool:
        """Within one paper, where a name comes again in short."""
        if not self._surnames() & other._surnames():
            return False
        if self.birth and other.birth:
            return self.birth.value == other.birth.value and self.first_name == other.first_name
        if self.given_names and other.given_names:
            return self.first_name == other.first_name
        return self.sex == other.sex or not (self.sex and other.sex)

    def _surnames(self) -> set[str]:
        return {alphanumeric(each) for each in (self.surname, self.married_name) if each}

    @property
    def first_name(self) -> str:
        return alphanumeric(self.given_names.partition(" ")[0])


Cast = list[tuple[Role, Person]]


def distinct(cast: Iterable[tuple[Role, Person]]) -> Cast:
    """Each at the first mention that gives a birth, or given names, with what others add."""
    kept: Cast = []
    for role, person in sorted(cast, key=lambda each: (not each[1].birth, not each[1].given_names)):
        if earlier := next((each for _, each in kept if each.is_the_same_as(person)), None):
            earlier.given_names = max(earlier.given_names, person.given_names, key=len)
        else:
            kept.append((role, person))
    return sorted(kept, key=lambda each: each[1].start)


def party_rows(transcript: Transcript, cast: Cast) -> list[Party]:
    rows = []
    for role, person in cast:
        page, box = transcript.locate(person.start, person.end)
        rows.append(
            Party(
                role=role,
                surname=person.surname,
                given_names=person.given_names or None,
                married_name=person.married_name or None,
                birth_date=person.birth.value if person.birth else None,
                legal_form=person.legal_form or None,
                page=page,
                box=box,
            )
        )
    return rows


def name_sightings(transcript: Transcript, cast: Cast) -> dict[str, Sighting]:
    spans = {}
    for _, person in reversed(cast):
        spans[person.surname] = person.surname_span
        if person.birth:
            spans[person.birth.value] = person.birth.start, person.birth.end
    return {value: sighting(transcript, span) for value, span in spans.items()}
