"""The words with which a page says what it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from liasse.extraction.fields.surroundings import relative_size
from liasse.extraction.papers import PAPER_TYPES
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript
from liasse.extraction.vocabulary import Term

TERMS_OF_SALE = "terms-of-sale"
_NAMES = (*PAPER_TYPES, "other-title", TERMS_OF_SALE)
_ANY_NAME = frozenset(_NAMES)
_CONTRACTS = frozenset({"contract", "deed", "loan-offer"})
# Nothing, a number, a translation, or a subject and a date: "Votre facture de gaz du 04/12/2030".
_AFTER_A_TITLE = LazyPattern(
    r"\W*($|\S*\d)|\s*[/(-]| d(?:e |')[a-z' ]{3,25} du \d[\d/.]*(?: [a-z]+ \d{4})?$"
)
_WORD = LazyPattern(r"[^\W\d]")
_THREE_WORDS = LazyPattern(r"(?:[\W\d]*+[^\W\d]++){3}")
_TITLE_ROWS = 45
_LARGE, _LARGER_THAN_TEXT = 1.4, 1.15
_TOP_ROWS = 3
_LONGEST_TAIL = 70
# What a title's size is multiplied by, to rank it.
_MID_LINE, _A_ROW_DOWN = 0.8, 0.99


class Title(NamedTuple):
    prominence: float
    name: str
    """Of a type, or `TERMS_OF_SALE`."""
    term: Term
    row: int


def titles_of(transcript: Transcript, start: int, end: int) -> list[Title]:
    """Those at the top of that part of the text, the most prominent first."""
    return sorted(_titles(transcript, start, end), key=lambda title: -title.prominence)


def _titles(transcript: Transcript, start: int, end: int) -> Iterator[Title]:
    first_row = transcript.cell_at(start).row
    for term in transcript.terms_in(start, end):
        if _ANY_NAME.isdisjoint(term.meanings):
            continue
        cell = transcript.cell_at(term.start)
        if (row := cell.row - first_row) >= _TITLE_ROWS:
            return
        if _is_title(transcript, term, cell):
            size = relative_size(transcript, cell._replace(start=term.start, end=term.end))
            size *= 1 if term.start - cell.start < 3 else _MID_LINE
            name = next(each for each in _NAMES if each in term.meanings)
            yield Title(size * _A_ROW_DOWN**row, name.removesuffix("-title"), term, row)


def _is_title(transcript: Transcript, term: Term, cell: Cell) -> bool:
    before = transcript.folded[cell.start : term.start]
    after = transcript.folded[term.end : cell.end]
    if len(after) > _LONGEST_TAIL or ":" in before or _THREE_WORDS.match(before):
        return False
    if (
        _WORD.search(before)
        and not transcript.text[cell.start : term.end].strip("-* ")[:1].isupper()
    ):
        return False
    if transcript.text[term.start].islower() and after[:1] in {".", ","}:
        return False  # The end of a sentence, carried over to a new line.
    if "diagnostic" in term.meanings and _is_in_the_body(transcript, cell):
        return False  # Letters, bills and deeds list surveys by their titles.
    if term.meanings & _CONTRACTS:
        # Bills cite their contract's number in capitals too, but not a deed's or a loan offer's.
        may_be_numbered = "contract" not in term.meanings and transcript.text_of(cell)[:5].isupper()
        is_reference = re.search(":" if may_be_numbered and not before else r":|\d{3}", after)
        return not is_reference and transcript.text[term.start].isupper()
    is_set_off = relative_size(transcript, cell) > _LARGE or transcript.text_of(cell).isupper()
    if not before and term.end - term.start > 4 and is_set_off:
        return True  # Whatever follows, as in "Devis de travaux".
    following = transcript.meanings_in(term.end, term.end + 4)
    return bool(following & {"no", "dated"} or _AFTER_A_TITLE.match(after))


def _is_in_the_body(transcript: Transcript, cell: Cell) -> bool:
    top = transcript.cell_at(transcript.page_spans[cell.page - 1][0])
    is_plain = relative_size(transcript, cell) < _LARGER_THAN_TEXT
    return cell.row - top.row >= _TOP_ROWS and is_plain and not transcript.text_of(cell).isupper()
