"""The printed face of an identity paper: its labels, and what stands beside or under each."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from liasse.extraction import vocabulary
from liasse.extraction.entities.dates import find_card_dates
from liasse.extraction.entities.entity import Entity, UsedSpans, of_type
from liasse.extraction.paper_type import Paper
from liasse.extraction.transcript import Cell

_MEANINGS = vocabulary.table("identity")
_LABEL = re.compile(vocabulary.whole_words("identity"))
# A European driving licence numbers its boxes instead of naming them.
_NUMBERED = re.compile(r"(?<!\S)([1235]|4[a-d])\.(?= |\t|[a-z]|\d\d\.\d\d\.\d)")
_BY_NUMBER = {
    "1": "surname",
    "2": "given-names",
    "3": "birth",
    "4a": "issue",
    "4b": "expiry",
    "5": "number",
}
# "(s)", a box's number, and a translation that is unknown or misread.
_LABEL_TAIL = re.compile(r"(?: ?\([se\d]{1,2}\)|[ .*]|/[^\t\n:\d]*)*:? *")
_ROWS_BELOW = 2


class Label(NamedTuple):
    meaning: str
    start: int
    end: int


class Face:
    def __init__(self, paper: Paper) -> None:
        self.paper, self.transcript = paper, paper.transcript

    @cached_property
    def labels(self) -> list[Label]:
        """A label and its translations are one."""
        folded, labels = self.transcript.folded, list[Label]()
        found = [Label(_MEANINGS[each[0]], *each.span()) for each in _LABEL.finditer(folded)]
        numbered = list(_NUMBERED.finditer(folded))
        if any(each[1] in {"4a", "4b"} for each in numbered):
            found += [Label(_BY_NUMBER.get(each[1], "other"), *each.span()) for each in numbered]
        for label in sorted(found, key=lambda each: each.start):
            between = folded[labels[-1].end : label.start] if labels else "\n"
            if re.fullmatch(r"(?:\([se]\)|[ .])*/ ?", between):
                labels[-1] = labels[-1]._replace(end=label.end)
            else:
                labels.append(label)
        return labels

    def has(self, meaning: str) -> bool:
        return any(each.meaning == meaning for each in self.labels)

    def boxes(self, meaning: str) -> Iterator[list[Cell]]:
        """For each such label, where its value may stand, the likeliest place first."""
        for label in self.labels:
            if label.meaning == meaning:
                yield [each for each in self._places(label) if each.end > each.start]

    def _places(self, label: Label) -> Iterator[Cell]:
        transcript = self.transcript
        own = transcript.part(label.start, label.end)
        cell = transcript.cell_at(label.start)
        tail = _LABEL_TAIL.match(transcript.folded, label.end, cell.end)
        start = tail.end() if tail else label.end
        yield self._before_next_label(cell._replace(start=start))
        beside = list(islice(transcript.beside(cell, 1), start == cell.end))
        below = []
        for each in islice(transcript.column(own, 1), _ROWS_BELOW):
            below.append(self._before_next_label(each))
            if below[-1].end == each.start:
                break
        beside = list(map(self._before_next_label, beside))
        is_a_form = ":" in transcript.text[label.end : start] or self._is_above_a_label(own)
        yield from [*beside, *below] if is_a_form else [*below, *beside]

    def _is_above_a_label(self, own: Cell) -> bool:
        below = next(self.transcript.column(own, 1), None)
        return bool(below and any(each.start == below.start for each in self.labels))

    def _before_next_label(self, cell: Cell) -> Cell:
        starts = (each.start for each in self.labels if cell.start <= each.start < cell.end)
        return cell._replace(end=next(starts, cell.end))

    @cached_property
    def dates(self) -> list[Entity]:
        found = [*find_card_dates(self.transcript.folded), *self.paper.found.entities]
        return UsedSpans(len(self.transcript.text)).keep(of_type(found, "date"))

    def dated(self, meaning: str) -> list[Entity]:
        return [day for day in self.dates if self.meaning_of(day) == meaning]

    def meaning_of(self, day: Entity) -> str | None:
        """By the label just before it on its row, or else the nearest one over it."""
        transcript = self.transcript
        place = transcript.part(day.start, day.end)
        earlier = [each for each in self.labels if each.end <= day.start]
        rows = {each: place.row - transcript.cell_at(each.start).row for each in earlier}
        if earlier and rows[last := earlier[-1]] == 0 and last.meaning != "other":
            is_first = not any(last.end <= each.start < day.start for each in self.dates)
            if last.meaning == "period":
                return "issue" if is_first else "expiry"
            if is_first and last.meaning in {"birth", "issue", "expiry"}:
                return last.meaning
        box = transcript.box(place)
        for label in sorted(earlier, key=lambda each: (rows[each], self._aside(each, place))):
            over = transcript.box(transcript.part(label.start, label.end))
            is_over = over.left < box.right and box.left < over.right
            is_near = 0 < rows[label] <= _ROWS_BELOW + 1
            if is_over and is_near and label.meaning in {"birth", "issue", "expiry"}:
                return label.meaning
        return None

    def _aside(self, label: Label, place: Cell) -> float:
        box = self.transcript.box
        return abs(box(self.transcript.part(label.start, label.end)).left - box(place).left)
