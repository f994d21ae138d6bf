"""What a sentence, or the label of a cell, says a value is."""

import re
from collections.abc import Sequence

from liasse.extraction.fields.field import Span, TextField, labelled_field
from liasse.extraction.fields.labels import label_before, labels_above
from liasse.extraction.surveys.sentences import lead_in
from liasse.extraction.transcript import Cell, Transcript

_LEADER, _LONGEST_LEADER = re.compile(r"[.…_][ .…_]{2,}\Z"), 200
_SIGN = 3  # The characters that may stand before a value in its cell.
_CONFIRMED, _DISPUTED = 0.99, 0.5


def clause_before(transcript: Transcript, span: Span) -> str:
    """Folded, with single spaces. A value that stands alone has its label beside or above it."""
    start = span[0]
    leader = _LEADER.search(transcript.text, max(0, start - _LONGEST_LEADER), start)
    words = lead_in(transcript, leader.start() if leader else start)
    if start - transcript.cell_at(start).start < _SIGN:
        if label := _label_of(transcript, span, words):
            words = transcript.folded[label.start : label.end]
        elif not _has_words(words):
            words = lead_in(transcript, max(0, start - _SIGN)) + words
    elif ":" in (own := words.rpartition("\t")[2]) and _has_words(own):
        words = own
    return " ".join(words.split())


def _label_of(transcript: Transcript, span: Span, sentence: str) -> Cell | None:
    """Of a value at the head of its cell, unless it only carries on the line before."""
    if beside := label_before(transcript, span[0]):
        return beside
    if _has_words(sentence) and "\t" not in sentence:
        return None
    row = transcript.row_of(transcript.cell_at(span[0]))
    headings = transcript.row_of(transcript.cell_at(row[0].start - 1))
    above = list(labels_above(transcript, *span))
    if not above and len(headings) == len(row) > 1:  # Typed columns are not aligned.
        above = [headings[row.index(transcript.cell_at(span[0]))]]
    return next((each for each in above if _has_words(transcript.text_of(each))), None)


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
