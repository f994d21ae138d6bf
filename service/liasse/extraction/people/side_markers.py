"""The headings and set phrases by which a deed says who sells and who buys."""

import re
from itertools import takewhile
from typing import Literal, NamedTuple

from liasse.extraction.people.passages import Passage
from liasse.extraction.people.person import Person
from liasse.extraction.sentences import wording
from liasse.extraction.transcript import Cell, Transcript
from liasse.models.sale import Role

_SIDES: tuple[Role, Role] = ("seller", "buyer")
_PLURAL = r"(?:s|\(s\))?"
SELLER = rf"(?:vendeur|venderesse|promettante?|cedante?|seller){_PLURAL}"
BUYER = rf"(?:acquereure?|acquereuse|acheteur|acheteuse|beneficiaire|cessionnaire|buyer){_PLURAL}"
_SIDE = (
    rf"(?:(?P<seller>{SELLER}|anciens? proprietaires?)|(?P<buyer>{BUYER}|nouveaux? proprietaires?))"
)
_ARTICLE = (
    r"(?:(?:la )?partie |l.\(es\) |l[ea]s? |l' ?|le ?\(s\) |le ou les |du |des |de l' ?|de la )?"
)
_LINE_START = r"(?:\A|(?<=[\n\t]))\x20*(?:(?:article )?(?:\d[\d.]*|[ivx]+|[a-d])\b)?[^\w\n\t]*"
_HEADING = wording(
    rf"""{_LINE_START}(?P<words>(?:[\w'°()]+[\x20,-]+){{0,6}}?(?:l'|d')?(?:co-?)?
    (?:{_SIDE}|qui (?:(?P<sell>vend|vendent)|achete|achetent|acquiert))\b)
    (?:\(s\))?(?:\x20*(?:n°\x20*)?\d|\x20*[/(-][\x20\w/'-]{{3,25}}\)?)?\x20*
    (?::|[.,-]?(?=\x20*[\t\n]|\Z)|[.-]\x20)"""
)
_BARE_HEADING = wording(rf"{_ARTICLE}{_SIDE}")
_CALLED = wording(
    rf"""(?:\b(?:denomm|appel|design|nomm|dit)e?\(?e?\)?s?\b[^.;]{{0,60}}?
    |\bci-? ?(?:apres|dessous)[^.;]{{0,30}}?|\b(?:en qualite d[e']|en tant qu[e']|comme) ?
    |(?<=[,(])(?<!part,) ?(?:ensemble )?)[\s«"“]*{_ARTICLE}[\s«"“]*{_SIDE}
    (?=[\s»"”]*(?:[,.;)]|d'une|d'autre|solidair|conjoint|agissant)|\x20*[»"”\n])"""
)
_SELLS_TO = wording(
    r"""\b(?:(?P<sells>vend(?:ent)?|(?:a|ont)(?:[\s,]+par \w+ present\w+(?: acte)?)?[\s,]+(?:vendu
    |cede)|cedent|cede|(?:promet\w*|s'engag\w+|s'oblig\w+|declar\w+
    |accept\w+) (?:\w+ )?(?:de |a )?(?:vous )?vendre)|achetent|achete|acquiert|acquierent
    |(?:a|ont) (?:achete|acquis))\b"""
)
_FOR_THE_BUYER = wording(r"\bau profit d[e']|\n(?:a|au benefice de)\x20*:")
_BY_THE_SELLER = wording(r"\b(?:vente|consentie)\b(?:(?!recu)[^.]){0,40}\bpar[\s:]|\npar\x20*:")
_ONE_HAND = wording(r"\bd'(?:(?P<seller>une)|(?P<buyer>autre)) part\b")
_OTHER_HEADING = wording(
    rf"""{_LINE_START}{_ARTICLE}(?:designation(?! d\w+ (?:part|vend|acq|l'acq))|objet|expose|biens?
    |immeuble|prix|quotites?|presence|representation|interven\w+|il a ete|lesquel\w+|agence
    |negociation|declarations?|origine|effet relatif|conditions?|terminologie|capacite|fait a
    |signatures?|notaires?|mandataire|intermediaire|en presence|avec le concours|redacteur)\b"""
)
_SAME_PHRASE = 30


class Marker(NamedTuple):
    start: int
    role: Role | None
    """None ends the list of parties."""
    points: Literal["back", "on"]
    is_weak: bool = False


def is_side_heading(transcript: Transcript, cell: Cell) -> bool:
    heading = _HEADING.match(transcript.folded[cell.start : cell.end])
    return bool(heading) and not transcript.text[cell.start].islower()


def is_another_heading(transcript: Transcript, cell: Cell) -> bool:
    heading = _OTHER_HEADING.match(transcript.folded[cell.start : cell.end])
    return bool(heading) and not transcript.text[cell.start].islower()


def _side(match: re.Match[str]) -> Role:
    return "seller" if match["seller"] or match.groupdict().get("sell") else "buyer"


def _heads_a_list(passage: Passage, heading: re.Match[str], called: list[re.Match[str]]) -> bool:
    """A line of prose may end with "le vendeur" too."""
    start, end = heading.span("words")
    if any(
        each.start() < end <= each.end() + 1
        and "\t" not in passage.text[each.end() : each.end() + 2]
        for each in called
    ):
        return False
    if passage.text[start].islower() and heading[0][-1] != ":":
        return False
    return not heading[0].rstrip().endswith((".", ",")) or bool(
        _BARE_HEADING.fullmatch(heading["words"])
    )


def markers_in(passage: Passage) -> list[Marker]:
    folded = passage.folded
    called = list(_CALLED.finditer(folded))
    markers = [Marker(each.start(), _side(each), "back") for each in called]
    headings = [each for each in _HEADING.finditer(folded) if _heads_a_list(passage, each, called)]
    markers += [Marker(each.start(), _side(each), "on") for each in headings]
    markers += [
        Marker(each.start(), None, "on")
        for each in _OTHER_HEADING.finditer(folded)
        if passage.text[each.start() : each.end()].lstrip(" -•")[:1].isupper()
        or each[0].lstrip()[:1].isdigit()
    ]
    for verb in _SELLS_TO.finditer(folded):
        subject, other = _SIDES if verb["sells"] else reversed(_SIDES)
        if any(each.start() <= verb.start() < each.end() for each in headings):
            continue
        if folded[: verb.start()].rstrip().endswith(".") and " " not in verb[0]:
            subject, other = other, subject  # "Achètent Monsieur et Madame…"
        markers.append(Marker(verb.start(), subject, "back", is_weak=True))
        markers.append(Marker(verb.end(), other, "on", is_weak=True))
    for each in _FOR_THE_BUYER.finditer(folded):
        markers.append(Marker(each.start(), "buyer", "on"))
    for each in _BY_THE_SELLER.finditer(folded):
        markers.append(Marker(each.start(), "seller", "on", is_weak=True))
    for each in _ONE_HAND.finditer(folded):
        if not any(other.start() <= each.start() < other.end() for other in headings):
            markers.append(Marker(each.start(), _side(each), "back", is_weak=True))
    return sorted(markers, key=lambda each: each.start)


def role_of(markers: list[Marker], person: Person) -> tuple[Role | None, int]:
    """With the place of the marker that gives it, which sets one list of people from the next."""
    before = [each for each in markers if each.start <= person.start][-1:]
    later = (each for each in markers if each.start > person.start)
    closing = list(takewhile(lambda each: each.points == "back", later))
    opening = [each for each in before if each.points == "on" and each.role]
    marker = min([*closing[:1], *opening], key=lambda each: each.is_weak, default=None)
    if marker is None:
        return None, before[0].start if before else 0
    if marker.is_weak and len(closing) > 1 and marker == closing[0]:
        # "D'une part" may come just before "ci-après le vendeur".
        marker = closing[1] if closing[1].start - marker.start < _SAME_PHRASE else marker
    return marker.role, marker.start
