"""The titles over the columns of a bill's lines."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript

_TITLES = ("item", "quantity", "unit-price", "amount", "total")
_ENDS_A_TITLE = frozenset({"quantity", "unit-price", "item", "reference"})
_STARTS_A_TITLE = frozenset({"quantity", "unit-price", "item", "tax", "discount"})
_AMOUNT = LazyPattern(r"\d[.,]\d\d")
_WIDEST_GAP = 0.04
_FEWEST_TO_COUNT = 4


class Title(NamedTuple):
    left: float
    right: float
    meanings: set[str]


class Header(NamedTuple):
    end: int
    titles: list[Title]

    def over(self, transcript: Transcript, start: int, end: int) -> set[str]:
        """The meanings of the title of that text's column."""
        if not self.titles:
            return set()
        row = transcript.cells_in(*row_span(transcript, start))
        # Titles are not always aligned as their columns are.
        if len(row) == len(self.titles) >= _FEWEST_TO_COUNT:
            return self.titles[row.index(transcript.cell_at(start))].meanings
        box = transcript.locate(start, end)[1]

        def gap(title: Title) -> float:
            return max(title.left - box.right, box.left - title.right)

        nearest = min(self.titles, key=gap)
        return nearest.meanings if gap(nearest) < _WIDEST_GAP else set()


NO_HEADER = Header(-1, [])


def find_headers(transcript: Transcript) -> list[Header]:
    headers: list[Header] = []
    terms = transcript.terms(*_TITLES)
    for (start, end), own in groupby(terms, key=lambda term: row_span(transcript, term.start)):
        cells = transcript.cells_in(start, end)
        is_telling = len(list(own)) > 1 or "item" in transcript.meanings_in(start, end)
        if len(cells) < (2 if is_telling else 3) or _AMOUNT.search(transcript.text, start, end):
            continue
        titles = [title for cell in cells for title in _titles_in(transcript, cell)]
        if headers and start - headers[-1].end <= len("\n\n"):  # Its second row.
            titles += headers[-1].titles
        headers.append(Header(end, titles))
    return headers


def _titles_in(transcript: Transcript, cell: Cell) -> Iterator[Title]:
    """Close titles are read as one cell."""
    later = transcript.terms_in(cell.start + 1, cell.end)
    starts = [term.start for term in later if term.meanings & _STARTS_A_TITLE]
    if starts and not transcript.meanings_in(cell.start, starts[0]) & _ENDS_A_TITLE:
        starts = []
    for start, end in pairwise([cell.start, *starts, cell.end]):
        box = transcript.locate(start, end)[1]
        yield Title(box.left, box.right, transcript.meanings_in(start, end))
