"""The printed face of an identity paper: its labels, and what stands beside or under each."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from operator import attrgetter

from liasse.extraction.entities.dates import find_card_dates
from liasse.extraction.entities.entity import Entity, UsedSpans, of_type
from liasse.extraction.identity.labels import Label, find_labels
from liasse.extraction.paper_type import Paper
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Cell
from liasse.models.page import Box

# "(s)", a box's number, and a translation that is unknown or misread.
_LABEL_TAIL = LazyPattern(r"(?: ?\([se\d]{1,2}\)|[ .*]|/[^\t\n:\d]*)*:? *")
_OF_DATES = frozenset({"birth", "issue", "expiry", "period"})
_START = attrgetter("start")
_ROWS_BELOW = 2
_NEAR_LABELS = 12
_MOST_DATES = 40


class Face:
    def __init__(self, paper: Paper) -> None:
        self.paper, self.transcript = paper, paper.transcript
        self.labels = find_labels(paper.transcript)
        self._meanings: dict[int, str | None] = {}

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
        return bool(below and self._before_next_label(below).end == below.start)

    def _before_next_label(self, cell: Cell) -> Cell:
        index = bisect_left(self.labels, cell.start, key=_START)
        return cell._replace(end=min([cell.end, *map(_START, self.labels[index : index + 1])]))

    @cached_property
    def dates(self) -> list[Entity]:
        found = [*find_card_dates(self.transcript.folded), *self.paper.found.entities]
        dates = UsedSpans(len(self.transcript.text)).keep(of_type(found, "date"))
        return sorted(dates, key=_START)[:_MOST_DATES]

    def dated(self, meaning: str) -> list[Entity]:
        return [day for day in self.dates if self.meaning_of(day) == meaning]

    def meaning_of(self, day: Entity) -> str | None:
        if day.start not in self._meanings:
            self._meanings[day.start] = self._said_before(day) or self._said_above(day)
        return self._meanings[day.start]

    def _date_labels(self, day: Entity, rows_up: int) -> list[Label]:
        row = self._row(day.start) - rows_up
        last = bisect_left(self.labels, day.start, key=_START)
        near = self.labels[max(0, last - _NEAR_LABELS) : last]
        return [each for each in near if each.meaning in _OF_DATES and self._row(each.start) == row]

    def _said_before(self, day: Entity) -> str | None:
        for label in self._date_labels(day, 0)[-1:]:
            is_first = not any(label.end <= each.start < day.start for each in self.dates)
            if label.meaning == "period":
                return "issue" if is_first else "expiry"
            return label.meaning if is_first else None
        return None

    def _said_above(self, day: Entity) -> str | None:
        """Labels pair off with the next row's dates; or else the one over it counts."""
        if ":" in self.transcript.text[self.transcript.cell_at(day.start).start : day.start]:
            return None  # It has a label of its own, which could not be read.
        row = [each for each in self.dates if self._row(each.start) == self._row(day.start)]
        above = self._unanswered(self._date_labels(day, 1))
        if len(above) == len(row):
            return above[row.index(day)].meaning
        box = self._box(day.start, day.end)
        for rows_up in range(1, _ROWS_BELOW + 2):
            for label in self._unanswered(self._date_labels(day, rows_up)):
                over = self._box(label.start, label.end)
                if over.left < box.right and box.left < over.right:
                    return label.meaning
        return None

    def _unanswered(self, labels: list[Label]) -> list[Label]:
        """Those that have no date after them on their own row."""
        return [
            label
            for label in labels
            if not any(
                label.end <= day.start and self._row(day.start) == self._row(label.start)
                for day in self.dates
            )
        ]

    def _row(self, offset: int) -> int:
        return self.transcript.cell_at(offset).row

    def _box(self, start: int, end: int) -> Box:
        return self.transcript.locate(start, end)[1]
