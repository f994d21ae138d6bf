"""Parts of a paper that read as running text, though they stand beside others."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from liasse.extraction.folding import fold
from liasse.extraction.transcript import Cell, Transcript

_MOST_ROWS = 30
_SLACK = 0.02
_PRINTED = re.compile(r"[^\t\n]")


@dataclass(frozen=True)
class Passage:
    """The start of a paper's text, with all else blanked, so that offsets stay the same."""

    text: str

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    def holds(self, offset: int) -> bool:
        return bool(self.text[offset : offset + 1].strip())


def passage_of(transcript: Transcript, cells: Iterable[Cell]) -> Passage:
    parts, reached = [], 0
    for cell in sorted(set(cells)):
        parts += [
            _PRINTED.sub(" ", transcript.text[reached : cell.start]),
            transcript.text_of(cell),
        ]
        reached = cell.end
    return Passage("".join(parts))


def columns_under(transcript: Transcript, headings: list[Cell]) -> list[list[Cell]]:
    """Each with its heading, down to the first line that runs across two of them."""
    boxes = [transcript.box(each) for each in headings]
    columns, first = [[each] for each in headings], headings[0]
    page_end = transcript.page_end(first.start)
    below = transcript.cells_in(headings[-1].end, page_end)
    for cell in takewhile(lambda each: each.row <= first.row + _MOST_ROWS, below):
        box, row = transcript.box(cell), transcript.row_of(cell)
        if len(row) == len(headings):
            columns[row.index(cell)].append(cell)
            continue
        overlaps = [min(box.right, each.right) - max(box.left, each.left) for each in boxes]
        if sum(each > 0 for each in overlaps) > 1:
            break
        if box.right < boxes[0].left - _SLACK and len(row) > len(headings):
            for column in columns:  # A row's label serves them all.
                column.append(cell)
        else:
            columns[overlaps.index(max(overlaps))].append(cell)
    return columns
