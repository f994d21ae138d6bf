"""The lines that a page draws, and the grids that they form."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec import Struct

# In heights of a line of text. A double rule counts as one.
_SAME_PLACE, _LONGEST_BREAK, _TOUCHING, _SHORTEST = 0.35, 0.35, 0.5, 0.8
_MOST_RULES = 6000


class Rule(NamedTuple):
    at: float
    start: float
    end: float

    def covers(self, position: float) -> bool:
        return self.start <= position <= self.end


class Rules(Struct, frozen=True):
    horizontal: list[Rule]
    """From the top."""
    vertical: list[Rule]

    @classmethod
    def of(cls, segments: Iterable[tuple[complex, complex]], line_height: float) -> "Rules":
        horizontal, vertical = [], []
        for a, b in segments:
            width, height = abs(a.real - b.real), abs(a.imag - b.imag)
            if height <= 0.05 * width:
                horizontal.append(Rule((a.imag + b.imag) / 2, *sorted((a.real, b.real))))
            elif width <= 0.08 * height:
                vertical.append(Rule((a.real + b.real) / 2, *sorted((a.imag, b.imag))))
        found = _joined(horizontal, line_height), _joined(vertical, line_height)
        return cls(*found) if sum(map(len, found)) <= _MOST_RULES else cls([], [])

    def verticals_at(self, depth: float) -> list[float]:
        return [rule.at for rule in self.vertical if rule.start <= depth <= rule.end]

    def between(self, top: float, bottom: float) -> list[Rule]:
        first = bisect_right(self.horizontal, top, key=lambda rule: rule.at)
        return self.horizontal[first : bisect_left(self.horizontal, bottom, key=lambda r: r.at)]

    def grids(self, line_height: float) -> Iterator["Rules"]:
        """Each set of rules that touch one another."""
        if not (self.horizontal and self.vertical):
            return
        reach = _TOUCHING * line_height
        (y, left, right), (x, top, bottom) = np.array(self.horizontal).T, np.array(self.vertical).T
        touch = (left[:, None] - reach <= x) & (x <= right[:, None] + reach)
        touch &= (top - reach <= y[:, None]) & (y[:, None] <= bottom + reach)
        waiting = touch.any(1)
        while waiting.any():
            across = np.arange(len(y)) == waiting.argmax()
            while (grown := touch[:, down := touch[across].any(0)].any(1)).sum() > across.sum():
                across = grown
            waiting &= ~across
            yield Rules(
                [self.horizontal[index] for index in np.flatnonzero(across)],
                [self.vertical[index] for index in np.flatnonzero(down)],
            )


def _joined(rules: list[Rule], line_height: float) -> list[Rule]:
    groups: list[list[Rule]] = []
    for rule in sorted(rules):
        if groups and rule.at - groups[-1][0].at <= _SAME_PLACE * line_height:
            groups[-1].append(rule)
        else:
            groups.append([rule])
    joined: list[Rule] = []
    for group in groups:
        at, first = (group[0].at + group[-1].at) / 2, len(joined)
        for _, start, end in sorted(group, key=lambda rule: rule.start):
            if len(joined) > first and start - joined[-1].end <= _LONGEST_BREAK * line_height:
                if end > joined[-1].end:
                    joined[-1] = Rule(at, joined[-1].start, end)
            else:
                joined.append(Rule(at, start, end))
    return [rule for rule in joined if rule.end - rule.start >= _SHORTEST * line_height]
