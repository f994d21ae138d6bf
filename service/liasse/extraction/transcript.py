"""A document's text, with the way back from any offset to its page, its box and its neighbours."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from liasse.extraction.folding import fold
from liasse.extraction.vocabulary import Term, find_terms
from liasse.language_detection import detect_language
from liasse.models.page import Box, Page, Word

_NEIGHBOURING_CELLS = 40
_SAMPLED_CELLS = 120
_BY_OCR = frozenset({"tesseract", "neural"})


class Cell(NamedTuple):
    """Words of one row with no wide gap between them."""

    start: int
    end: int
    page: int
    row: int


def _by_cell(words: list[Word]) -> list[list[Word]]:
    if not [word for word in words if word.starts_cell]:
        return [words] if words else []
    edges = [index for index, word in enumerate(words) if word.starts_cell or not index]
    return [words[first:last] for first, last in pairwise([*edges, len(words)])]


class Transcript:
    def __init__(self, pages: list[Page]) -> None:
        self.page_spans: list[tuple[int, int]] = []
        self.cells: list[Cell] = []
        self.scanned_pages = {page.number for page in pages if page.method in _BY_OCR}
        self._cell_words: list[list[Word]] = []
        self._word_starts: dict[int, list[int]] = {}
        self._boxes: dict[Cell, Box] = {}
        self._parts: list[str] = []
        self._length = 0
        for page in pages:
            first = len(self.cells)
            for index, line in enumerate(page.lines):
                gap = "\n\n" if line.starts_paragraph or index == 0 else "\n"
                self._add_row(line.words, page.number, gap)
            start = self.cells[first].start if first < len(self.cells) else self._length
            self.page_spans.append((start, self._length))
        self.text = "".join(self._parts)
        self._page_starts = [start for start, _ in self.page_spans]
        self._cell_starts = [cell.start for cell in self.cells]

    def _add_row(self, words: list[Word], page: int, gap: str) -> None:
        row = self.cells[-1].row + 1 if self.cells else 0
        gap = gap if self._parts else ""
        for own in _by_cell(words):
            start = self._length + len(gap)
            self._parts.append(gap + " ".join([word.text for word in own]))
            self._length += len(self._parts[-1])
            self.cells.append(Cell(start, self._length, page, row))
            self._cell_words.append(own)
            gap = "\t"

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def language(self) -> str | None:
        return detect_language(self.text)

    @cached_property
    def usual_height(self) -> float:
        """Of a line of text."""
        boxes = map(self.box, self.cells[:_SAMPLED_CELLS])
        return median([box.bottom - box.top for box in boxes] or [0]) or 1

    @cached_property
    def _terms(self) -> tuple[list[Term], list[int], dict[str, list[Term]]]:
        terms, by_meaning = find_terms(self.folded, self.language), defaultdict(list)
        for term in terms:
            for meaning in term.meanings:
                by_meaning[meaning].append(term)
        return terms, [term.start for term in terms], by_meaning

    def terms(self, *meanings: str) -> list[Term]:
        found = [self._terms[2].get(meaning, []) for meaning in meanings]
        return found[0].copy() if len(found) == 1 else sorted(set().union(*found))

    def terms_in(self, start: int, end: int) -> list[Term]:
        terms, starts, _ = self._terms
        return terms[bisect_left(starts, start) : bisect_left(starts, end)]

    def meanings_in(self, start: int, end: int) -> set[str]:
        return {meaning for term in self.terms_in(start, end) for meaning in term.meanings}

    def count_distinct(self, meaning: str) -> int:
        """How many different phrases with this meaning the text has."""
        return len({self.folded[term.start : term.end] for term in self.terms(meaning)})

    def _words_of(self, start: int, end: int) -> list[Word]:
        words, own = [], self._index(start)
        for index in range(own, bisect_left(self._cell_starts, end, own + 1)):
            starts = self._starts_of_words(index)
            first = bisect_right(starts, start, 1) - 1
            words += self._cell_words[index][first : bisect_left(starts, end, first + 1)]
        return words

    def _starts_of_words(self, index: int) -> list[int]:
        """In that cell. Most cells of a long document are never asked."""
        if index not in self._word_starts:
            steps = [len(word.text) + 1 for word in self._cell_words[index][:-1]]
            self._word_starts[index] = list(accumulate(steps, initial=self._cell_starts[index]))
        return self._word_starts[index]

    @cached_property
    def has_doubtful_words(self) -> bool:
        return bool([word for own in self._cell_words for word in own if word.confidence < 1])

    def confidence(self, start: int, end: int) -> float:
        return min(word.confidence for word in self._words_of(start, end))

    def page_end(self, offset: int) -> int:
        return self.page_spans[bisect_right(self._page_starts, offset) - 1][1]

    def locate(self, start: int, end: int) -> tuple[int, Box]:
        """The page on which a span starts, and the box around its words there."""
        cell = self.cell_at(start)
        if (start, end) == (cell.start, cell.end):
            return cell.page, self.box(cell)
        return cell.page, self._box_around(start, end)

    def box(self, cell: Cell) -> Box:
        if (box := self._boxes.get(cell)) is None:
            box = self._boxes[cell] = self._box_around(cell.start, cell.end)
        return box

    def _box_around(self, start: int, end: int) -> Box:
        words = self._words_of(start, min(end, self.page_end(start)))
        return words[0].box if len(words) == 1 else Box.around([word.box for word in words])

    def _index(self, offset: int) -> int:
        return bisect_right(self._cell_starts, offset, 1) - 1

    def cell_at(self, offset: int) -> Cell:
        return self.cells[self._index(offset)]

    def cells_in(self, start: int, end: int) -> list[Cell]:
        """Those that start there."""
        starts = self._cell_starts
        return self.cells[bisect_left(starts, start) : bisect_left(starts, end)]

    def part(self, start: int, end: int) -> Cell:
        return self.cell_at(start)._replace(start=start, end=end)

    def text_of(self, cell: Cell) -> str:
        return self.text[cell.start : cell.end]

    def row_of(self, cell: Cell) -> list[Cell]:
        own = self.cell_at(cell.start)
        return sorted([own, *self.beside(own, -1), *self.beside(own, 1)])

    def beside(self, cell: Cell, step: int) -> Iterator[Cell]:
        """The rest of the row, nearest first: to the right for 1, to the left for -1."""
        for other in self._from(cell, step):
            if other.row != cell.row:
                return
            yield other

    def column(self, cell: Cell, step: int, reach: float = 2.5) -> Iterator[Cell]:
        """The cells below (1) or above (-1), until a blank of more than `reach` lines."""
        origin = last = self.box(cell)
        height, row = origin.bottom - origin.top, cell.row
        for other in self._from(cell, step):
            if other.row == row:
                continue
            box = self.box(other)
            gap = box.top - last.bottom if step > 0 else last.top - box.bottom
            if box.left < origin.right and origin.left < box.right and gap > -0.7 * height:
                if gap > reach * height:
                    return
                yield other
                last, row = box, other.row

    def _from(self, cell: Cell, step: int) -> Iterator[Cell]:
        index = self._index(cell.start)
        for other in range(index + step, index + step * _NEIGHBOURING_CELLS, step):
            if not 0 <= other < len(self.cells) or self.cells[other].page != cell.page:
                return
            yield self.cells[other]
