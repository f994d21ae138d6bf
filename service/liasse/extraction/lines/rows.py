"""Each row that has an amount, with its header, its factors and the words that describe it."""

from bisect import bisect_left
from itertools import groupby

from msgspec import Struct, field

from liasse.extraction import vocabulary
from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.surroundings import row_span
from liasse.extraction.lines.factors import Factors, RowNumbers
from liasse.extraction.lines.headers import NO_HEADER, Header, find_headers
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript

_LAST_AMOUNTS = 3
_WORD = LazyPattern(r"[^\W\d]{3}")
_DATES_AND_SIGNS = LazyPattern("|".join(map(vocabulary.whole_words, ("months", "currencies"))))
_CODE = LazyPattern(r"[A-Z\d][A-Z\d./_-]*\d[A-Z\d./_-]*")
_OF_FIGURES = frozenset({"quantity", "unit-price", "amount", "not-a-sum"})
_LONGEST_UNIT = 8


class Row(Struct):
    number: int
    span: tuple[int, int]
    header: Header
    role: str
    factors: dict[Figure, Factors]
    """By each amount that may be the line's, from left to right."""
    description: list[Cell] = field(default_factory=list)

    @property
    def last_amount(self) -> Figure:
        return max(self.factors)

    @property
    def has_a_product(self) -> bool:
        return any(each.is_proven for each in self.factors.values())


def find_rows(paper: Paper) -> list[Row]:
    transcript, rows = paper.transcript, []
    headers = [NO_HEADER, *find_headers(transcript)]
    for amounts in paper.sums.rows:
        start, role = amounts[0].start, paper.sums.role(amounts[-1])
        header = headers[max(0, bisect_left(headers, start, key=lambda each: each.end) - 1)]
        numbers = RowNumbers(transcript, start, header)
        factors = {each: numbers.factors(each) for each in amounts[-_LAST_AMOUNTS:]}
        number = transcript.cell_at(start).row
        rows.append(Row(number, row_span(transcript, start), header, role, factors))
    taken = {row.number for row in rows} | {
        transcript.cell_at(each.end - 1).row for each in headers[1:]
    }
    describer = _Describer(transcript, taken)
    for _, run in groupby(enumerate(rows), key=lambda pair: pair[1].number - pair[0]):
        describer.describe([row for _, row in run])
    return rows


class _Describer:
    def __init__(self, transcript: Transcript, taken: set[int]) -> None:
        self._transcript, self._taken = transcript, taken

    def describe(self, run: list[Row]) -> None:
        """`run` are rows that follow one another."""
        own = [self._words_in(row.span[0], row.last_amount.start, row.header) for row in run]
        before, after = self._beside(run[0], -1), self._beside(run[-1], 1)
        # On a bent ticket, a whole column of amounts is read a row too high, or too low.
        if len(run) > 1 and after and self._is_bare(run[0]) and not any(row.role for row in run):
            own = [*own[1:], after]
        elif (
            len(run) > 1 and before and self._is_bare(run[-1]) and not any(row.role for row in run)
        ):
            own = [before, *own[:-1]]
        for row, cell in zip(run, own, strict=True):
            row.description = [cell] if cell else []
            if cell is None or _CODE.fullmatch(self._transcript.text_of(cell)):
                row.description += self._nearest(row, is_coded=cell is not None)

    def _is_bare(self, row: Row) -> bool:
        before = self._transcript.text[row.span[0] : min(row.factors).start]
        return not before.strip()

    def _nearest(self, row: Row, *, is_coded: bool) -> list[Cell]:
        """A description comes after its code, and before its figures."""
        near = [
            cell for step in ((1, -1) if is_coded else (-1, 1)) if (cell := self._beside(row, step))
        ]
        if self._is_bare(row) and len(row.factors) == 1:
            top = self._transcript.locate(*row.last_amount[:2])[1].top
            near.sort(key=lambda cell: abs(self._transcript.box(cell).top - top))
        return near[:1]

    def _beside(self, row: Row, step: int) -> Cell | None:
        """The words of the row above (-1) or below (1), if it has no amount of its own."""
        cell = self._transcript.cell_at(row.span[1] + 2 if step > 0 else max(0, row.span[0] - 2))
        if cell.row in self._taken:
            return None
        return self._words_in(*row_span(self._transcript, cell.start), row.header)

    def _words_in(self, start: int, end: int, header: Header) -> Cell | None:
        cells = [
            each._replace(end=min(each.end, end)) for each in self._transcript.cells_in(start, end)
        ]
        wordiness = {cell: self._wordiness(cell, header) for cell in cells}
        return max(filter(wordiness.get, cells), key=wordiness.__getitem__, default=None)

    def _wordiness(self, cell: Cell, header: Header) -> int:
        words = _DATES_AND_SIGNS.sub("", self._transcript.folded[cell.start : cell.end])
        letters = sum(map(str.isalpha, words))
        if not letters:
            return 0
        titles = header.over(self._transcript, cell.start, cell.end)
        if "item" in titles:
            return 2 * letters
        is_a_unit = titles & _OF_FIGURES and letters <= _LONGEST_UNIT
        is_wordy = _WORD.search(words) or _CODE.fullmatch(self._transcript.text_of(cell))
        return letters if is_wordy and not is_a_unit else 0
