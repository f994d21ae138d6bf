"""Whose an identity paper is."""

from liasse.extraction.entities.entity import Entity
from liasse.extraction.identity.face import Face
from liasse.extraction.identity.names import Name, holders_names
from liasse.extraction.identity.values import find_birth_date
from liasse.extraction.sightings import sighting
from liasse.extraction.transcript import Transcript
from liasse.models.sale import Party, Sighting

_DISPUTED = 0.5


def find_holders(face: Face, zones: list[Entity]) -> tuple[list[Party], dict[str, Sighting]]:
    """A couple's cards are often copied onto one sheet: each zone has its holder."""
    transcript, holders, sightings = face.transcript, list[Party](), dict[str, Sighting]()
    by_birth: dict[str, Entity | None] = {
        zone.details.get("birthDate") or zone.value: zone for zone in zones
    }
    for zone in list(by_birth.values()) or [None]:
        surname, given, married = holders_names(face, zone, is_alone=len(by_birth) < 2)
        if surname is None:
            continue
        sightings |= {each.value: _seen(transcript, each) for each in (married, surname) if each}
        if birth := find_birth_date(face, zone):
            is_proven = "check-digits" in birth.reasons
            sightings[birth.value] = sighting(transcript, birth.span, is_proven=is_proven)
        page, box = transcript.locate(*surname.span)
        holder = Party(
            role="holder",
            surname=surname.value,
            given_names=given.value if given else None,
            married_name=married.value if married else None,
            birth_date=birth.value if birth else None,
            page=page,
            box=box,
        )
        holders.append(holder)
    return holders, sightings


def _seen(transcript: Transcript, name: Name) -> Sighting:
    """Two readings that agree are as good as typed; of two that differ, one is misread."""
    seen = sighting(transcript, name.span, is_proven=name.is_confirmed)
    if name.is_disputed and seen.ocr_confidence:
        return seen.model_copy(update={"ocr_confidence": min(seen.ocr_confidence, _DISPUTED)})
    return seen
