"""A table's columns: between its rules, or where its phrases stand one under another."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from liasse.reading.tables.phrases import Phrase, TextLine

Extent = tuple[float, float]

_CURRENCY_SIGNS = frozenset({"$", "€", "£", "EUR", "%"})


def extents_of(phrases: list[Phrase]) -> list[Extent]:
    """The stretches that they cover. A few may run across a gutter, as headings do."""
    events = sorted([(p.left, 1) for p in phrases] + [(p.right, -1) for p in phrases])
    places, counts = [place for place, _ in events], list(accumulate(step for _, step in events))
    extents: list[Extent] = []
    first = 0
    for index, count in enumerate(counts):
        if count == 0:
            extents += _split_at_valleys(places[first : index + 1], counts[first:index])
            first = index + 1
    return extents


def _split_at_valleys(places: list[float], counts: list[int]) -> Iterator[Extent]:
    """`counts` has the number of phrases between each place and the next."""
    before, after = list(accumulate(counts, max)), list(accumulate(counts[::-1], max))[::-1]
    valleys = [i for i, count in enumerate(counts) if 3 * count <= min(before[i], after[i])]
    if not valleys:
        yield places[0], places[-1]
        return
    low = min(valleys, key=lambda i: (counts[i], places[i] - places[i + 1]))
    first = last = low
    while counts[first - 1] <= counts[low]:
        first -= 1
    while counts[last + 1] <= counts[low]:
        last += 1
    yield from _split_at_valleys(places[: first + 1], counts[:first])
    yield from _split_at_valleys(places[last + 1 :], counts[last + 1 :])


def unruled_edges(heading: list[TextLine], body: list[TextLine]) -> list[float]:
    """Where one column ends and the next begins."""
    full = [line for line in body if len(line.phrases) > 1]
    extents = extents_of([phrase for line in full or body for phrase in line.phrases])
    titles = [phrase for line in heading for phrase in line.phrases]
    # A column may be empty but for its title.
    lowest = [phrase for line in heading[-1:] for phrase in line.phrases]
    extents += ((t.left, t.right) for t in lowest if all(t.overlap(*each) <= 0 for each in extents))
    extents.sort()
    extents = _with_halves_joined(extents, titles, body)
    return [_edge(one[1], other[0], titles) for one, other in pairwise(extents)]


def _edge(start: float, end: float, titles: list[Phrase]) -> float:
    """In a gutter, and clear of the titles that reach into it."""
    for title in titles:
        if title.left < start < title.right < end:
            start = title.right
        elif start < title.left < end < title.right:
            end = title.left
    return (start + end) / 2


def _with_halves_joined(
    extents: list[Extent], titles: list[Phrase], body: list[TextLine]
) -> list[Extent]:
    """A title may stand to the left and its figures to the right, or a sign apart from its sum."""
    starts = [start for start, _ in extents]
    used: list[set[int]] = [set() for _ in extents]
    only_signs = [True] * len(extents)
    for number, line in enumerate(body):
        for phrase in line.phrases:
            column = max(0, bisect_right(starts, min(phrase.centre, phrase.left + line.height)) - 1)
            if phrase.overlap(*extents[column]) <= 0:
                column = max(0, bisect_right(starts, phrase.right) - 1)
            used[column].add(number)
            only_signs[column] &= phrase.text in _CURRENCY_SIGNS
    titled = [any(title.overlap(*extent) > 0 for title in titles) for extent in extents]
    joined, rows, has_title = [extents[0]], used[0], titled[0]
    for index, extent in enumerate(extents[1:], 1):
        is_half = titles and rows.isdisjoint(used[index]) and not (has_title and titled[index])
        if is_half or _sign_belongs(index, extents, used, only_signs):
            joined[-1] = joined[-1][0], extent[1]
            rows, has_title = rows | used[index], has_title or titled[index]
        else:
            joined.append(extent)
            rows, has_title = used[index], titled[index]
    return joined


def _sign_belongs(
    index: int, extents: list[Extent], used: list[set[int]], only_signs: list[bool]
) -> bool:
    """Whether this column and the one before are figures and their signs."""
    is_last = index == len(extents) - 1
    signs_first = (
        any(only_signs[i] and used[i] for i in range(len(extents) - 1)) and not only_signs[-1]
    )
    if only_signs[index - 1] and used[index - 1]:
        return signs_first
    return bool(only_signs[index] and used[index]) and (is_last or not signs_first)


def ruled_edges(bars: list[float], body: list[TextLine]) -> list[float]:
    """The rules, and the gutters between columns of figures that share a pair of rules."""
    cells: list[list[Phrase]] = [[] for _ in range(len(bars) + 1)]
    for line in body:
        for phrase in line.phrases if line.has_values else ():
            cells[bisect_right(bars, phrase.centre)].append(phrase)
    edges = list(bars)
    for phrases, (low, high) in zip(cells, pairwise([-math.inf, *bars, math.inf]), strict=True):
        inside = [phrase for phrase in phrases if low < phrase.left and phrase.right < high]
        for one, other in pairwise(extents_of(inside) if len(inside) >= 6 else ()):
            left = [p for p in inside if one[0] <= p.centre <= one[1]]
            right = [p for p in inside if other[0] <= p.centre <= other[1]]
            beside = {round(p.tokens[0].middle) for p in left} & {
                round(p.tokens[0].middle) for p in right
            }
            are_figures = sum(p.is_value for p in right) >= 0.8 * len(right)
            are_signs = all(p.text in _CURRENCY_SIGNS for p in left)
            if len(beside) >= max(3, len(right) / 2) and are_figures and not are_signs:
                edges.append((one[1] + other[0]) / 2)
    return sorted(edges)
