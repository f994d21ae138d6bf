"""A document's text, with the way back from any offset to a page and a box."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from liasse.pages import Box, Page


@dataclass(frozen=True, slots=True)
class PlacedWord:
    start: int
    end: int
    page: int
    box: Box


class Transcript:
    def __init__(self, pages: list[Page]) -> None:
        self.page_spans: list[tuple[int, int]] = []
        self._words: list[PlacedWord] = []
        parts: list[str] = []
        offset = 0
        for page in pages:
            page_start = None
            for index, line in enumerate(page.lines):
                gap = "\n\n" if line.starts_paragraph or index == 0 else "\n"
                for word in line.words:
                    gap = "\t" if word.starts_cell else gap
                    start = offset + len(gap) if parts else 0
                    parts.append(gap + word.text if parts else word.text)
                    offset, gap = start + len(word.text), " "
                    self._words.append(PlacedWord(start, offset, page.number, word.box))
                    page_start = start if page_start is None else page_start
            self.page_spans.append((offset if page_start is None else page_start, offset))
        self.text = "".join(parts)

    def locate(self, start: int, end: int) -> tuple[int, Box]:
        """The page on which a span starts, and the box around its words there."""
        first = bisect_right(self._words, start, key=lambda word: word.end)
        words = self._words[first : bisect_left(self._words, end, key=lambda word: word.start)]
        page = words[0].page
        return page, Box.around(word.box for word in words if word.page == page)
