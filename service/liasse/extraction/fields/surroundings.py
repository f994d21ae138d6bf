"""Features that any value has: the words around it, and its place on the page."""

from collections.abc import Iterator
from itertools import islice

from liasse.extraction.fields.labels import is_all_terms, label_before, labels_above
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.scoring import graded
from liasse.extraction.transcript import Cell, Transcript

_WORD = LazyPattern(r"[^\W\d]{2}|[#°]")
_LONG_WORD = LazyPattern(r"[^\W\d]{3,}")
_VALUE = LazyPattern(r"\d[\d ,./-]{2,}\d(?![\d ,.]*%)")
_LARGE = 1.3
_REACH_AFTER = 24
_MOST_CELLS_ABOVE = 6
_MOST_IN_A_COMBINATION = 3


def label_features(transcript: Transcript, start: int, end: int) -> list[str]:
    left = own_label(transcript, start)
    features = _of_label(transcript, "left", left)
    is_labelled = bool(left and transcript.terms_in(left.start, left.end))
    is_inline = bool(left and is_labelled and left.end == start)
    if left and left.end < start and _VALUE.search(transcript.text, left.end, start):
        features = [f"far {each}" for each in features]
        is_labelled = False
    if not is_inline:
        side = "also " if is_labelled else ""
        features += (side + each for each in _from_above(transcript, start, end))
    cell_end = transcript.cell_at(start).end
    following = transcript.terms_in(end, min(cell_end, end + _REACH_AFTER))[:1]
    features += (f"after: {meaning}" for term in following for meaning in term.meanings)
    return features


def own_label(transcript: Transcript, start: int) -> Cell | None:
    """In "Net: 10.00 VAT: 2.00", the first label is not the second figure's."""
    label = label_before(transcript, start)
    if label is None:
        return None
    for value in reversed(list(_VALUE.finditer(transcript.text, label.start, label.end))):
        if transcript.terms_in(value.end(), label.end):
            return label._replace(start=value.end())
    return label


def _from_above(transcript: Transcript, start: int, end: int) -> Iterator[str]:
    cells = islice(labels_above(transcript, start, end), _MOST_CELLS_ABOVE)
    for distance, cell in enumerate(cells):
        if _WORD.search(transcript.text, cell.start, cell.end):
            has_value = _VALUE.search(transcript.text, cell.start, cell.end)
            if transcript.terms_in(cell.start, cell.end) and not has_value:
                yield from _of_label(transcript, "column" if distance else "above", cell)
            if not has_value:
                return


def _of_label(transcript: Transcript, side: str, label: Cell | None) -> list[str]:
    if label is None:
        return [f"{side}: nothing"]
    terms = transcript.terms_in(label.start, label.end)
    if not terms:
        return [f"{side}: unknown words"]
    meanings = sorted({meaning for term in terms for meaning in term.meanings})
    features = [f"{side}: {meaning}" for meaning in meanings]
    if len(terms) <= _MOST_IN_A_COMBINATION:
        features.append(f"{side} is {' + '.join(meanings)}")
    if not _LONG_WORD.search(transcript.text, terms[-1].end, label.end):
        features += (f"{side} ends in {meaning}" for meaning in terms[-1].meanings)
    if is_all_terms(transcript, label):
        features += (f"{side} is plain", *(f"{side}, plain: {meaning}" for meaning in meanings))
    else:
        words = len(_LONG_WORD.findall(transcript.text, label.start, label.end))
        features.append(graded(f"{side}, other words", words - len(terms), 2, 4))
    return features


def place_features(transcript: Transcript, start: int, end: int) -> list[str]:
    cell = transcript.cell_at(start)
    box = transcript.box(cell)
    features = [
        graded("top", box.top, 0.1, 0.2, 0.35, 0.6, 0.85),
        graded("rest of cell", cell.end - cell.start - (end - start), 2, 25, 50),
    ]
    if relative_size(transcript, cell) > _LARGE:
        features.append("large")
    if cell.page != transcript.cells[0].page:
        features.append("later page")
    return features


def relative_size(transcript: Transcript, cell: Cell) -> float:
    box = transcript.box(cell)
    return (box.bottom - box.top) / transcript.usual_height


def row_span(transcript: Transcript, offset: int) -> tuple[int, int]:
    text = transcript.text
    end = text.find("\n", offset)
    return text.rfind("\n", 0, offset) + 1, len(text) if end < 0 else end
