"""The holder's names. The face has their accents and their full length; the zone confirms them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.proper_names import WORD
from liasse.extraction.fields.field import Span
from liasse.extraction.folding import alphanumeric
from liasse.extraction.identity.face import Face
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript

_WORD = rf"(?:(?:de|du|des|la|le|van|von|der|den|da|dos) |d['’]){{0,2}}{WORD}"
_NAME = LazyPattern(rf"{_WORD}(?:(?: ?[,.] ?| ?--? ?| ){_WORD}){{0,7}}")
_MARRIED = LazyPattern(
    r"[ ,(-]*\b(?:(?:epouse|epoux|veuve|veuf|(?:nom d')?usage|vve)\b\.?|ep(?:se)?\b\.?|eps\.)[ :]*"
)
_BORN = LazyPattern(r"[ ,(-]*\b(?:nee|geb\.) (?!le \d|a )")
_SPELT_OUT = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "ø": "oe"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa"})
_LEGIBLE = 0.9
_ALIKE = 0.6
_SHORTEST_CUT = 12  # A zone has room for at least so many letters of a name.
_FULL_OF_GIVEN_NAMES = LazyPattern(r"[A-Z]\d{7}[MF]\d?\Z")


class Name(NamedTuple):
    value: str
    span: Span
    is_confirmed: bool = False
    """The face and the zone agree on it."""
    is_disputed: bool = False


class Names(NamedTuple):
    surname: Name | None
    given: Name | None
    married: Name | None


def holders_names(face: Face, zone: Entity | None, *, is_alone: bool = True) -> Names:
    """Where a page shows the cards of several people, only the zone tells whose a name is."""
    surnames, married = _surnames(face)
    given = [*_labelled(face, "given-names"), *(pair[1] for pair in _in_one_box(face))]
    surname = _reconciled(face.transcript, surnames, zone, "surname")
    if not is_alone:
        married = [each for each in married if surname and _follows(face, each, surname)]
    other = (each for each in married if surname and _key(each.value) != _key(surname.value))
    return Names(
        surname, _reconciled(face.transcript, given, zone, "givenNames"), next(other, None)
    )


def _follows(face: Face, married: Name, surname: Name) -> bool:
    starts = (each.start for each in face.labels if each.meaning == "surname")
    end = next((each for each in starts if each > surname.span[0]), len(face.transcript.text))
    return surname.span[0] < married.span[0] < end


def _surnames(face: Face) -> tuple[list[Name], list[Name]]:
    """Those at birth, and those in use."""
    transcript = face.transcript
    plain = [*_labelled(face, "surname"), *(pair[0] for pair in _in_one_box(face))]
    at_birth, married = list(_labelled(face, "birth-name")), list(_labelled(face, "married-name"))
    for name in plain:
        for marker, names in ((_MARRIED, married), (_BORN, at_birth)):
            if said := marker.match(transcript.folded, name.span[1] + _is_row_end(face, name)):
                rest = transcript.cell_at(said.end())._replace(start=said.end())
                names += filter(None, [_name_in(transcript, rest)])
    return (at_birth, married + plain) if at_birth else (plain, married)


def _is_row_end(face: Face, name: Name) -> bool:
    return face.transcript.text.startswith(("\n", "\t"), name.span[1])


def _labelled(face: Face, meaning: str) -> Iterator[Name]:
    for places in face.boxes(meaning):
        names = (_name_in(face.transcript, place) for place in places)
        if name := next(filter(None, names), None):
            yield name


def _in_one_box(face: Face) -> Iterator[tuple[Name, Name]]:
    """A residence permit has the surname in capitals, then the given names."""
    transcript = face.transcript
    for places in face.boxes("names"):
        names = list(filter(None, (_name_in(transcript, place) for place in places)))
        if names and (both := re.fullmatch(r"([^a-zà-ÿ]+) (\w[a-zà-ÿ].*)", names[0].value)):
            yield names[0]._replace(value=both[1]), names[0]._replace(value=both[2])
        elif len(names) > 1:
            yield names[0], names[1]


def _name_in(transcript: Transcript, place: Cell) -> Name | None:
    folded, start, end = transcript.folded, place.start, place.end
    if prefix := _MARRIED.match(folded, start, end):
        start = prefix.end()
    if marker := _MARRIED.search(folded, start, end) or _BORN.search(folded, start, end):
        end = marker.start()
    name = _NAME.match(transcript.text, start, end)
    if not name or len(name[0]) < 2 or re.match(r"[\d<]", folded[name.end() : end]):
        return None
    return Name(" ".join(re.sub("[,.]", " ", name[0]).split()), name.span())


def _key(name: str) -> str:
    return alphanumeric(name.lower().translate(_SPELT_OUT))


def _reconciled(
    transcript: Transcript, printed: list[Name], zone: Entity | None, part: str
) -> Name | None:
    coded = zone and zone.details.get(part)
    if not zone or not coded:
        return next(iter(printed), None)
    for name in [*printed, *_unlabelled(transcript, coded)]:
        if _agrees(name.value, coded, may_go_on=part == "givenNames"):
            return name._replace(is_confirmed=True)
    if part == "givenNames" and _FULL_OF_GIVEN_NAMES.search(transcript.text, zone.start, zone.end):
        coded = coded.rpartition(" ")[0] or coded  # The last may be cut short.
    from_zone = Name(coded, (zone.start, zone.end))
    nearest = max(printed, key=lambda name: _likeness(name.value, coded), default=None)
    if not nearest or _likeness(nearest.value, coded) < _ALIKE:
        return from_zone
    legibility = transcript.confidence(*nearest.span)
    is_clearer = legibility >= min(_LEGIBLE, transcript.confidence(*from_zone.span))
    return (nearest if is_clearer else from_zone)._replace(is_disputed=True)


def _agrees(printed: str, coded: str, *, may_go_on: bool) -> bool:
    keys, wanted = {_key(printed), _key(printed.lower().translate(_UMLAUTS))}, _key(coded)
    may_go_on |= len(wanted) >= _SHORTEST_CUT
    return any(key.startswith(wanted) if may_go_on else key == wanted for key in keys)


def _likeness(printed: str, coded: str) -> float:
    return Levenshtein.normalized_similarity(_key(printed)[: len(_key(coded)) + 1], _key(coded))


def _unlabelled(transcript: Transcript, coded: str) -> Iterator[Name]:
    """Small labels are the first thing that a photo loses."""
    letters = r"(?:[ '-]|, ?|,?\n)?".join(map(re.escape, _key(coded)))
    for found in re.finditer(rf"(?<![\w<]){letters}", transcript.folded):
        cell = transcript.cell_at(found.end() - 1)
        name = _name_in(transcript, cell._replace(start=max(cell.start, found.start())))
        if name and name.span[1] >= found.end():
            written = transcript.text[found.start() : name.span[1]].replace(",", " ")
            yield Name(" ".join(written.split()), (found.start(), name.span[1]))
