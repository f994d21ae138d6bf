"""Who sells and who buys, by the headings and the set phrases of a deed."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from liasse.extraction.paper_type import Paper
from liasse.extraction.people.births import assign_births
from liasse.extraction.people.mentions import people_in
from liasse.extraction.people.passages import Passage, columns_under, passage_of
from liasse.extraction.people.person import Cast, Person, distinct
from liasse.extraction.surveys.sentences import wording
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
# The parties are named at the start. Further on come former owners, tenants and neighbours.
_HEAD = 12_000
_LONGEST_ENTRY, _NEXT_IN_LIST, _SAME_PHRASE = 1200, 250, 30


class _Marker(NamedTuple):
    start: int
    role: Role | None
    """None ends the list of parties."""
    points: Literal["back", "on"]
    is_weak: bool = False


def sellers_and_buyers(paper: Paper) -> Cast:
    cast: Cast = []
    for passage in _passages(paper.transcript):
        people = people_in(passage, is_prose=True)
        markers = _markers(passage)
        for (role, _), group in groupby(people, partial(_role_of, markers)):
            named = list(group)
            later = (e.start for e in markers if e.start > named[-1].end and e.points == "on")
            others = (each.start for each in people if each.start > named[-1].start)
            end = min(next(later, _HEAD), next(others, _HEAD))
            own = [each for each in passage.dates if named[0].start < each.start < end]
            named = _without_repeats(named)
            assign_births(passage, named, own)
            cast += [(role, each) for each in named if role and each.standing == "party"]
    return _without_bystanders(distinct(sorted(cast, key=lambda each: each[1].start)))


def _without_repeats(people: list[Person]) -> list[Person]:
    """Then "Madame ROUX est née le…" is read like "Madame est née le…"."""
    return [
        person
        for index, person in enumerate(people)
        if not any(
            each.standing == "party" and each.is_the_same_as(person) for each in people[:index]
        )
    ]


def _without_bystanders(cast: Cast) -> Cast:
    """Where a side's people come with their births, one who is only named later is not of them."""
    kept: Cast = []
    for role, person in cast:
        if len({side for side, _ in kept}) > 1 and person.start - kept[-1][1].end > _LONGEST_ENTRY:
            break
        earlier = [each for side, each in kept if side == role]
        is_established = any(each.birth or each.legal_form for each in earlier)
        is_listed_with_them = (
            earlier and person.given_names and person.start - earlier[-1].end < _NEXT_IN_LIST
        )
        if (
            person.birth
            or not is_established
            or (is_listed_with_them and not earlier[-1].legal_form)
        ):
            kept.append((role, person))
    return kept


def _passages(transcript: Transcript) -> Iterator[Passage]:
    """Sellers and buyers may stand side by side."""
    cells = transcript.cells_in(0, _HEAD)
    in_columns: set[Cell] = set()
    for cell in cells:
        row = transcript.row_of(cell) if _is_heading(transcript, cell) else []
        headings = [each for each in row if _is_heading(transcript, each)]
        if len(headings) > 1 and cell == headings[0]:
            for column in columns_under(transcript, headings):
                own = list(
                    takewhile(lambda each: not _is_another_heading(transcript, each), column)
                )
                in_columns.update(own)
                yield passage_of(transcript, own)
    yield passage_of(transcript, (each for each in cells if each not in in_columns))


def _is_heading(transcript: Transcript, cell: Cell) -> bool:
    heading = _HEADING.match(transcript.folded[cell.start : cell.end])
    return bool(heading) and not transcript.text[cell.start].islower()


def _is_another_heading(transcript: Transcript, cell: Cell) -> bool:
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


def _markers(passage: Passage) -> list[_Marker]:
    folded = passage.folded
    called = list(_CALLED.finditer(folded))
    markers = [_Marker(each.start(), _side(each), "back") for each in called]
    headings = [each for each in _HEADING.finditer(folded) if _heads_a_list(passage, each, called)]
    markers += [_Marker(each.start(), _side(each), "on") for each in headings]
    markers += [
        _Marker(each.start(), None, "on")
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
        markers.append(_Marker(verb.start(), subject, "back", is_weak=True))
        markers.append(_Marker(verb.end(), other, "on", is_weak=True))
    for each in _FOR_THE_BUYER.finditer(folded):
        markers.append(_Marker(each.start(), "buyer", "on"))
    for each in _BY_THE_SELLER.finditer(folded):
        markers.append(_Marker(each.start(), "seller", "on", is_weak=True))
    for each in _ONE_HAND.finditer(folded):
        if not any(other.start() <= each.start() < other.end() for other in headings):
            markers.append(_Marker(each.start(), _side(each), "back", is_weak=True))
    return sorted(markers, key=lambda each: each.start)


def _role_of(markers: list[_Marker], person: Person) -> tuple[Role | None, int]:
    """With the place of the marker that gives it."""
    before = [each for each in markers if each.start <= person.start][-1:]
    after = []
    for marker in (each for each in markers if each.start > person.start):
        if marker.points == "on":
            break
        after.append(marker)
    headings = [each for each in before if each.points == "on" and each.role]
    # "D'une part" may come just before "ci-après le vendeur", and the heading settles a doubt.
    ranked = sorted([*after[:1], *headings], key=lambda each: each.is_weak)
    if (
        ranked[:1] == after[:1]
        and len(after) > 1
        and after[0].is_weak
        and after[1].start - after[0].start < _SAME_PHRASE
    ):
        ranked = after[1:]
    return (ranked[0].role, ranked[0].start) if ranked else (None, before[0].start if before else 0)
