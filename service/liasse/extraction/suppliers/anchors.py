"""Noting where a value stands on one paper, and looking in the same place on another."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from math import dist
from typing import Literal, NamedTuple

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.field import Span
from liasse.extraction.paper_type import Paper
from liasse.extraction.papers import FIELDS
from liasse.extraction.patterns import LazyPattern
from liasse.models.fields import format_amount
from liasse.models.lessons import Anchor
from liasse.models.page import Box

_LABEL_WORDS = 3
_MOST_PLACES = 3
_MOST_CANDIDATES = 400
_SAME_PLACE = 0.02
_WELL_READ = 0.8
_WHOLE, _DAY_FIRST, _MONTH_FIRST = "whole", "day-first", "month-first"
_IN_FIGURES = LazyPattern(r"(\d\d?) ?[./-] ?(\d\d?) ?[./-] ?\d{2,4}")
_LETTERS = r"[^\W\d_]+"
_LABEL_WORD = LazyPattern(rf"(?<!\w){_LETTERS}(?!\w|[-/]?\d)")

Side = Literal["beside", "above"]


class Sighting(NamedTuple):
    value: str
    span: Span
    is_firm: bool = False
    """Its label leaves no choice, and it reads in only one way."""


class AnchorFinder:
    def __init__(self, paper: Paper) -> None:
        self._paper, self._transcript = paper, paper.transcript
        self._labels: dict[tuple[Span, Side], str] = {}

    def anchors_of(self, name: str, value: str, box: Box | None) -> list[Anchor]:
        """One for each place that prints it, since any of them may be the one that was meant."""
        for pattern in _patterns_of(name, value):
            candidates = self._candidates(name, pattern)
            if printed := [each for each in candidates if each.value == value]:
                printed.sort(key=lambda each: self._distance(each, box) if box else 0)
                return [
                    self._anchor(name, pattern, each, candidates) for each in printed[:_MOST_PLACES]
                ]
        return []

    def sighting_at(self, anchor: Anchor) -> Sighting | None:
        """Only a value of the right kind, and never one that has another label."""
        candidates = self._candidates(anchor.field, anchor.pattern)
        alike = [each for each in candidates if self._label(each.span, anchor.side) == anchor.label]
        if anchor.label and len(alike) == anchor.count:
            return self._firm(alike[anchor.rank], anchor)
        if anchor.label and alike:
            return min(alike, key=lambda each: self._distance(each, anchor.box))
        for each in candidates:
            is_there = self._transcript.cell_at(each.span[0]).page == anchor.page
            if is_there and self._distance(each, anchor.box) < _SAME_PLACE:
                # Lines push amounts down a page, whereas a date or a number stays where it is.
                stays = FIELDS[anchor.field] != "amount" and each in alike
                if stays or not self._label(each.span, "beside"):
                    return self._firm(each, anchor) if stays else each
        return None

    def _anchor(self, name: str, pattern: str, found: Sighting, among: list[Sighting]) -> Anchor:
        side: Side = "beside" if self._label(found.span, "beside") else "above"
        label = self._label(found.span, side)
        alike = [each for each in among if self._label(each.span, side) == label]
        page, box = self._transcript.locate(*found.span)
        return Anchor(
            field=name,
            pattern=pattern,
            side=side,
            label=label,
            rank=alike.index(found),
            count=len(alike),
            page=page,
            box=box,
        )

    def _firm(self, found: Sighting, anchor: Anchor) -> Sighting:
        guessed = () if anchor.pattern else self._paper.found.guessed_dates
        is_guessed = any(each.start == found.span[0] for each in guessed)
        is_well_read = self._transcript.confidence(*found.span) >= _WELL_READ
        return found._replace(is_firm=is_well_read and not is_guessed)

    def _candidates(self, name: str, pattern: str) -> list[Sighting]:
        """On a long paper, those at either end."""
        found, half = list(self._of_kind(name, pattern)), _MOST_CANDIDATES // 2
        return found if len(found) <= _MOST_CANDIDATES else found[:half] + found[-half:]

    def _of_kind(self, name: str, pattern: str) -> Iterator[Sighting]:
        found = self._paper.found
        if FIELDS[name] == "amount":
            for figure in found.figures:
                if not figure.is_whole or (pattern == _WHOLE and self._may_be_money(figure)):
                    yield Sighting(format_amount(figure.value), (figure.start, figure.end))
        elif FIELDS[name] == "date":
            for each in of_type(found.entities, "date"):
                printed = self._transcript.text[each.start : each.end]
                if value := _in_order(printed, each.value, pattern) if pattern else each.value:
                    yield Sighting(value, (each.start, each.end))
        else:
            taken = {each.start for each in of_type(found.entities, "date", "amount", "phone")}
            for match in _matcher(pattern).finditer(self._transcript.text):
                if match.start() not in taken:
                    yield Sighting(match[0], match.span())

    def _may_be_money(self, whole: Figure) -> bool:
        """A house number, a rate or a quantity may chance to equal an amount that was typed."""
        cell = self._transcript.cell_at(whole.start)
        ends_its_row = whole.end >= cell.end and not any(self._transcript.beside(cell, 1))
        return bool(whole.currency) or ends_its_row

    def _distance(self, found: Sighting, box: Box) -> float:
        """By the left edges or by the right ones, since a value may be aligned on either."""
        own = self._transcript.locate(*found.span)[1]
        return min(dist(own[:2], box[:2]), dist(own[2:], box[2:]))

    def _label(self, span: Span, side: Side) -> str:
        if (span, side) not in self._labels:
            words = self._words_beside(span) if side == "beside" else self._words_above(span)
            self._labels[span, side] = " ".join(words[-_LABEL_WORDS:])
        return self._labels[span, side]

    def _words_beside(self, span: Span) -> list[str]:
        cell = self._transcript.cell_at(span[0])
        before = next(self._transcript.beside(cell, -1), None)
        own = self._words(cell.start, span[0])
        return own or (self._words(before.start, before.end) if before else [])

    def _words_above(self, span: Span) -> list[str]:
        above = next(self._transcript.column(self._transcript.part(*span), -1), None)
        is_a_heading = above and not self._words_beside(span)
        return self._words(above.start, above.end) if above and is_a_heading else []

    def _words(self, start: int, end: int) -> list[str]:
        """Without those of another value, such as a month's name or a currency."""
        values = of_type(self._paper.found.entities, "date", "amount")
        taken = [range(each.start, each.end) for each in values if start < each.end <= end]
        words = _LABEL_WORD.finditer(self._transcript.folded, start, end)
        return [word[0] for word in words if not any(word.start() in each for each in taken)]


def _patterns_of(name: str, value: str) -> list[str]:
    """The ways in which it may be printed, the most telling first."""
    if FIELDS[name] == "amount":
        return ["", _WHOLE]
    if FIELDS[name] == "date":
        _, month, day = value.split("-")
        return [""] if day == month else [_DAY_FIRST, _MONTH_FIRST, ""]
    return [re.sub(r"\d+", "9", re.sub(_LETTERS, "A", value))]


def _in_order(printed: str, read: str, order: str) -> str | None:
    """A date in figures, in the order that its supplier is known to write."""
    if match := _IN_FIGURES.fullmatch(printed):
        day, month = match.groups() if order == _DAY_FIRST else reversed(match.groups())
        with suppress(ValueError):
            return date(int(read[:4]), int(month), int(day)).isoformat()
    return None


def _matcher(pattern: str) -> re.Pattern[str]:
    parts = (
        {"9": r"\d{1,30}", "A": r"[^\W\d_]{1,30}"}.get(each) or re.escape(each) for each in pattern
    )
    return re.compile(rf"(?<!\w)(?<!\w[-/])(?<!\d[.,]){''.join(parts)}(?![-/]?\w|[.,]\d)")
