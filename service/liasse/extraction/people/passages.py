"""Parts of a paper that read as running text, though they stand beside others."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from liasse.extraction.entities.dates import find_dates
from liasse.extraction.entities.entity import Entity
from liasse.extraction.folding import fold
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell, Transcript

_MOST_ROWS = 30
_SLACK = 0.02
_WORDS_AND_GAPS = LazyPattern(r"\S|\s+")
_PRINTED = LazyPattern(r"[^\t\n]")


class Passage(Struct, frozen=True, dict=True):
    """The start of a paper's text, with all else blanked, so that offsets stay the same."""

    transcript: Transcript
    text: str

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def dates(self) -> list[Entity]:
        """Found anew, since the next column may stand between a day and its month."""
        kept = [match.start() for match in _WORDS_AND_GAPS.finditer(self.folded)]
        joined = "".join(self.folded[offset].strip() or " " for offset in kept)
        found = find_dates(joined, month_first=False, habit_is_sure=True).entities
        placed = (
            replace(each, start=kept[each.start], end=kept[each.end - 1] + 1) for each in found
        )
        return sorted(placed, key=lambda each: each.start)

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
    return Passage(transcript, "".join(parts))


def columns_under(transcript: Transcript, headings: list[Cell]) -> list[list[Cell]]:
    """Each with its heading, down to the first line that runs across two of them."""
    boxes = [transcript.box(each) for each in headings]
    columns, first = [[each] for each in headings], headings[0]
    page_end = transcript.page_end(first.start)
    below = transcript.cells_in(headings[-1].end, page_end)
    for cell in takewhile(lambda each: each.row <= first.row + _MOST_ROWS, below):
        box, row = transcript.box(cell), transcript.row_of(cell)
        has_a_label = transcript.box(row[0]).right < boxes[0].left - _SLACK
        if len(row) == len(headings) and not has_a_label:  # Typed columns are not aligned.
            columns[row.index(cell)].append(cell)
            continue
        overlaps = [min(box.right, each.right) - max(box.left, each.left) for each in boxes]
        if sum(each > 0 for each in overlaps) > 1:
            break
        if has_a_label and cell == row[0] and len(row) > 1:
            for column in columns:  # A row's label serves them all.
                column.append(cell)
        else:
            columns[overlaps.index(max(overlaps))].append(cell)
    return columns
