"""Who sells and who buys, among the people that a deed names."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, takewhile

from liasse.extraction.paper_type import Paper
from liasse.extraction.people.births import assign_births
from liasse.extraction.people.mentions import people_in
from liasse.extraction.people.passages import Passage, columns_under, passage_of
from liasse.extraction.people.person import Cast, Person, distinct
from liasse.extraction.people.side_markers import (
    is_another_heading,
    is_side_heading,
    markers_in,
    role_of,
)
from liasse.extraction.transcript import Cell, Transcript

# The parties are named at the start. Further on come former owners, tenants and neighbours.
_HEAD = 12_000
_LONGEST_ENTRY, _NEXT_IN_LIST = 1200, 250


def sellers_and_buyers(paper: Paper) -> Cast:
    cast: Cast = []
    for passage in _passages(paper.transcript):
        people = people_in(passage, is_prose=True)
        markers = markers_in(passage)
        for (role, _), group in groupby(people, partial(role_of, markers)):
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
        row = transcript.row_of(cell) if is_side_heading(transcript, cell) else []
        headings = [each for each in row if is_side_heading(transcript, each)]
        if len(headings) > 1 and cell == headings[0]:
            for column in columns_under(transcript, headings):
                own = list(takewhile(lambda each: not is_another_heading(transcript, each), column))
                in_columns.update(own)
                yield passage_of(transcript, own)
    yield passage_of(transcript, (each for each in cells if each not in in_columns))
