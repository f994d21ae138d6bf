"""What a sentence, or the label of a cell, says a value is."""

import re
from collections.abc import Sequence

from liasse.extraction.fields.field import Span, TextField, labelled_field
from liasse.extraction.fields.labels import labels_above
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.sentences import lead_in
from liasse.extraction.transcript import Cell, Transcript

_LEADER, _LONGEST_LEADER = LazyPattern(r"[.…_][ .…_]{2,}\Z"), 200
_A_VALUE = LazyPattern(r"\d ?(?:€|%|eur\w*|ttc)\Z|\d\W\w+\W\d{4}\Z|[\d ,.]{3}\d(?<! 20\d\d)\Z")
_SIGN = 3  # The characters that may stand before a value in its cell.
_CONFIRMED, _DISPUTED = 0.99, 0.5


def clause_before(transcript: Transcript, span: Span) -> str:
    """Folded, with single spaces. A value that stands alone has its label beside or above it."""
    start = span[0]
    leader = _LEADER.search(transcript.text, max(0, start - _LONGEST_LEADER), start)
    words = lead_in(transcript, leader.start() if leader else start)
    if start - transcript.cell_at(start).start < _SIGN:
        label = _label_of(transcript, span, words)
        if label or not _has_words(words):
            words = label or lead_in(transcript, max(0, start - _SIGN)) + words
    elif ":" in (own := words.rpartition("\t")[2]) and _has_words(own):
        words = own
    return " ".join(words.split())


def _label_of(transcript: Transcript, span: Span, sentence: str) -> str:
    """Of a value at the head of its cell, unless it only carries on the line before."""
    cell = transcript.cell_at(span[0])
    row = transcript.row_of(cell)
    left = [transcript.folded[each.start : each.end] for each in row[: row.index(cell)]]
    beside = left[-1] if left and not _A_VALUE.search(left[-1]) else ""
    is_in_pairs = len(row) == 2 or (
        len(left) > 1 and _has_words(beside) and _A_VALUE.search(left[-2])
    )
    if beside and is_in_pairs:
        return beside
    if len(row) == 1 and _has_words(sentence) and "\t" not in sentence:
        return ""
    above = _heading_over(transcript, cell, row)
    heading = transcript.folded[above.start : above.end] if above else ""
    name_of_the_row = left[0] if left and not _A_VALUE.search(left[0]) else ""
    return f"{name_of_the_row} {heading}" if heading else beside


def _heading_over(transcript: Transcript, cell: Cell, row: list[Cell]) -> Cell | None:
    above = list(labels_above(transcript, cell.start, cell.end))
    headings = transcript.row_of(transcript.cell_at(row[0].start - 1))
    if len(headings) == len(row) > 1 and headings != row:  # Typed columns are not aligned.
        above.insert(0, headings[row.index(cell)])
    labels = (e for e in above if not _A_VALUE.search(transcript.folded[e.start : e.end]))
    return next(labels, None)


def _has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{4}", text))


def first_stated(
    transcript: Transcript, statements: Sequence[tuple[str, Span]], *, is_proven: bool = False
) -> TextField | None:
    """Of the values that a paper gives for one thing. It is sure if they agree and are legible."""
    if not statements:
        return None
    value, span = statements[0]
    others = {each: place for each, place in reversed(statements) if each != value}
    is_repeated = is_proven or sum(each == value for each, _ in statements) > 1
    field = labelled_field(transcript, value, span)
    if is_repeated:  # Then it was not misread.
        field = field._replace(confidence=_CONFIRMED, reasons=("labelled", "repeated"))
    confidence = min(field.confidence, _DISPUTED) if others and not is_proven else field.confidence
    share = (1 - confidence) / max(1, len(others))
    runners_up = tuple(TextField(each, place, share) for each, place in reversed(others.items()))
    return field._replace(confidence=confidence, alternatives=runners_up)


def doubted(field: TextField | None) -> TextField | None:
    return field._replace(confidence=min(field.confidence, _DISPUTED)) if field else None
