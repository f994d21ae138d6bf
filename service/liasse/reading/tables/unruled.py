"""Tables whose columns show only by the alignment of their text."""

from collections.abc import Iterator
from itertools import pairwise

from liasse.reading.tables.columns import extents_of
from liasse.reading.tables.extent import end_of_body, has_cells, is_titles, start_of_heading
from liasse.reading.tables.grid import Grid, build_grid
from liasse.reading.tables.lookalikes import is_unruled_table
from liasse.reading.tables.phrases import TextLine
from liasse.reading.tables.rules import Rules

# A longer stretch that is no table is not tried again from each of its lines.
_LINES_RETRIED = 12


def unruled_tables(lines: list[TextLine], rules: Rules) -> Iterator[Grid]:
    reached = start = 0
    while start < len(lines):
        end = end_of_body(lines, start, rules) if has_cells(lines[start]) else start
        body = lines[start:end]
        if sum(map(has_cells, body)) >= 2:
            first = start_of_heading(lines, reached, start, end, rules)
            if grids := list(_tables_in(lines[first:end], rules)):
                yield from grids
                reached = start = end
                continue
        start = end - 1 if len(body) > _LINES_RETRIED else start + 1


def _tables_in(lines: list[TextLine], rules: Rules) -> Iterator[Grid]:
    if (gutter := _gutter_between_blocks(lines, rules)) is not None:
        for is_left in (True, False):
            sides = ([p for p in line.phrases if (p.centre < gutter) == is_left] for line in lines)
            own = zip(sides, lines, strict=True)
            yield from unruled_tables([TextLine(p, e.middle, e.height) for p, e in own if p], rules)
        return
    grid, foot = build_grid(lines, rules, []), lines[-1].middle + 2 * lines[-1].height
    if is_unruled_table(grid, has_rules=len(rules.between(lines[0].middle, foot)) > 1):
        yield grid


def _gutter_between_blocks(lines: list[TextLine], rules: Rules) -> float | None:
    """Where a table stands beside other text, whose lines fall as they will."""
    extents = extents_of([phrase for line in lines for phrase in line.phrases])
    for (_, start), (end, _) in pairwise(extents):
        gutter = (start + end) / 2
        across = [line for line in lines if line.left < gutter < line.right]
        if _rules_stop_at(start, end, lines, rules) and _are_two_tables(across, gutter):
            return gutter
        if any(is_titles(line) for line in lines[:4] if line.left < gutter < line.right):
            continue
        left = [line for line in lines if line.right < gutter]
        right = [line for line in lines if line.left > gutter]
        rows_alone = max(sum(map(_is_a_labelled_row, side)) for side in (left, right))
        are_many = min(len(left), len(right)) >= max(2, len(lines) / 8)
        if are_many and rows_alone >= 2 and 2 * len(across) < len(lines) + 2:
            return gutter
    return None


def _is_a_labelled_row(line: TextLine) -> bool:
    return line.has_values and not line.phrases[0].is_figure


def _rules_stop_at(start: float, end: float, lines: list[TextLine], rules: Rules) -> bool:
    drawn = rules.between(lines[0].middle, lines[-1].middle)
    return len(drawn) >= 2 and not any(rule.start < start and end < rule.end for rule in drawn)


def _are_two_tables(lines: list[TextLine], gutter: float) -> bool:
    """On the right, labels start again."""

    def has_two_rows(line: TextLine) -> bool:
        right = [phrase for phrase in line.phrases if phrase.centre > gutter]
        before = line.phrases[-len(right) - 1] if 1 < len(right) < len(line.phrases) else None
        return bool(before and before.is_amount and not right[0].is_figure and right[-1].is_value)

    return sum(map(has_two_rows, lines)) > len(lines) / 2
