"""The marks by which a paper's supplier may be known. An IBAN is never one: a forger changes it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from liasse.extraction.entities.entity import Entity
from liasse.extraction.paper_type import Paper
from liasse.extraction.papers import PAPER_TYPES
from liasse.extraction.parties.keys import firm_of
from liasse.extraction.patterns import LazyPattern
from liasse.models.lessons import Marks

_HEAD_ROWS, _FOOT_ROWS = 10, 4
_MOST_OF_A_KIND = 40
_WORD = LazyPattern(r"(?<![\w/-])(?:[^\W\d_]{3,}(?!\w)|\d{5}(?= [^\W\d]))")
_CENTS = LazyPattern(r"[.,€]\d\d(?!\d)")
_DOMAIN = LazyPattern(r"(?:https?://)?(?:www\.)?([^/:?#]*)")
_PART_OF_A_LOOK = frozenset({"organization", "person", "address", "location"})


class Mark(NamedTuple):
    kind: Literal["registrations", "contacts", "look"]
    value: str
    start: int


def find_marks(paper: Paper) -> list[Mark]:
    """Without the client's own number, which the papers of every supplier may print."""
    own = paper.client and paper.client.siren
    identifiers = filter(None, map(_identifier, paper.found.entities))
    return [mark for mark in (*identifiers, *_look(paper)) if mark.value != own]


def gathered(marks: list[Mark]) -> Marks:
    kinds: dict[str, dict[str, None]] = {}
    for mark in marks:
        kinds.setdefault(mark.kind, {})[mark.value] = None
    return Marks(**{kind: sorted([*values][:_MOST_OF_A_KIND]) for kind, values in kinds.items()})


def titles_in(paper: Paper) -> list[str]:
    return [name for name in (*PAPER_TYPES, "other-title") if paper.transcript.terms(name)]


def _identifier(entity: Entity) -> Mark | None:
    if entity.type in {"siren", "siret", "vat"} and entity.check != "invalid":
        return Mark("registrations", firm_of(entity.value), entity.start)
    if entity.type == "url" and (domain := _DOMAIN.match(entity.value.lower())):
        return Mark("contacts", domain[1], entity.start)
    if entity.type in {"email", "phone"}:  # The whole address: many share a mail provider.
        return Mark("contacts", entity.value, entity.start)
    return None


def _look(paper: Paper) -> Iterator[Mark]:
    """Words in lower case, and those that the rules know, are on everyone's papers."""
    transcript = paper.transcript
    for start, end in _head_and_foot(paper):
        entities = (each for each in paper.found.entities if each.type not in _PART_OF_A_LOOK)
        taken = [(each.start, each.end) for each in entities if start <= each.start < end]
        taken += ((term.start, term.end) for term in transcript.terms_in(start, end))
        for word in _WORD.finditer(transcript.text, start, end):
            if not word[0].islower() and not any(a <= word.start() < b for a, b in taken):
                yield Mark("look", transcript.folded[word.start() : word.end()], word.start())


def _head_and_foot(paper: Paper) -> Iterator[tuple[int, int]]:
    """The rows before the first price, and those after the last. A share capital is no price."""
    transcript = paper.transcript
    amounts = (each for each in paper.found.figures if not each.is_whole)
    prices = [each for each in amounts if _CENTS.search(transcript.text, each.start, each.end)]
    rows = [transcript.cell_at(each.start).row for each in prices[:1] + prices[-1:]]
    last_row = transcript.cells[-1].row if transcript.cells else 0
    head_ends = min([_HEAD_ROWS, *rows])
    foot_starts = max([last_row - _FOOT_ROWS, *rows])
    head = list(takewhile(lambda cell: cell.row < head_ends, transcript.cells))
    foot = list(takewhile(lambda cell: cell.row > foot_starts, reversed(transcript.cells)))
    yield from ((min(cells).start, max(cells).end) for cells in (head, foot) if cells)
