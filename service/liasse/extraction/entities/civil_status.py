"""People whom a form or a card names in two boxes: the surname, and the given names."""

from collections.abc import Iterator
from itertools import islice, pairwise

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.proper_names import WORD
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript

_BOXES = frozenset({"surname", "given-name"})
_NAME = LazyPattern(rf"{WORD}(?:,? {WORD}){{0,3}}")
_LABEL_END = LazyPattern(r"(?:\(s\))?\)?[ .]{0,2}(:)?[ .]{0,40}")
_MOST_ROWS_APART = 3


def find_boxed_names(transcript: Transcript) -> Iterator[Entity]:
    """Both boxes are needed: a lone "Nom" may as well be a product's or a bank's."""
    reached = 0
    for (one, first), (other, second) in pairwise(_filled_boxes(transcript)):
        if one != other and first.start >= reached and second.row - first.row <= _MOST_ROWS_APART:
            given, surname = (first, second) if one == "given-name" else (second, first)
            name = f"{transcript.text_of(given).replace(',', '')} {transcript.text_of(surname)}"
            reached = max(first, second).end
            yield Entity("person", min(first, second).start, reached, name)


def _filled_boxes(transcript: Transcript) -> Iterator[tuple[str, Cell]]:
    for term in transcript.terms(*_BOXES):
        cell = transcript.cell_at(term.start)
        tail = _LABEL_END.match(transcript.text, term.end, cell.end)
        if tail and tail.end() < cell.end:
            places = (
                [_up_to_next_label(transcript, cell._replace(start=tail.end()))] if tail[1] else []
            )
        else:
            places = [
                *islice(transcript.beside(cell, 1), 1),
                *islice(transcript.column(cell, 1), 1),
            ]
        if name := next((each for each in places if _is_name(transcript, each)), None):
            yield min(term.meanings & _BOXES), name


def _up_to_next_label(transcript: Transcript, rest: Cell) -> Cell:
    terms = transcript.terms_in(rest.start, min(rest.end, rest.start + 80))
    return rest._replace(end=next((t.start - 1 for t in terms if t.meanings & _BOXES), rest.end))


def _is_name(transcript: Transcript, cell: Cell) -> bool:
    if not _NAME.fullmatch(transcript.text, cell.start, cell.end):
        return False
    terms = transcript.terms_in(cell.start, cell.end)
    # A known word is the next box's label, unless it is as short as the "Le" of Le Gall.
    return not any(term.end - term.start > 3 or term.meanings & _BOXES for term in terms)
