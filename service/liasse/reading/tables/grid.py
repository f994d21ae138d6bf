"""From the lines of one table to its cells."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from liasse.reading.tables import columns
from liasse.reading.tables.phrases import Phrase, TextLine, Token, is_figure
from liasse.reading.tables.rows import GridLine, Row, body_rows, heading_rows
from liasse.reading.tables.rules import Rule, Rules

_MOST_HEADING_LINES = 10
_BLANK_LINE = 2.3


class Grid(Struct):
    rows: list[list[str]]
    header_rows: int
    tokens: list[Token]
    columns: list[tuple[Token, Token]]
    """The words that reach furthest left and right in each."""


def build_grid(lines: list[TextLine], rules: Rules, bars: list[float]) -> Grid:
    """`bars` are where vertical rules part its columns, if they do."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    above = [[], *(_parting(rules, a, b, left, right) for a, b in pairwise(lines))]
    count = _heading_length(lines, above, right - left)
    heading, body = lines[:count], lines[count:]
    edges = columns.ruled_edges(bars, body) if bars else columns.unruled_edges(heading, body)
    layout = _Layout(edges, (left, right), rules if bars else None)
    placed = [
        layout.place(*pair, is_heading=i < count)
        for i, pair in enumerate(zip(lines, above, strict=True))
    ]
    titles = heading_rows(placed[:count], has_bars=bool(bars))
    if not bars:
        _widen_titles(titles, layout)
    rows = [*titles, *body_rows(placed[count:])]
    cells = [_texts(row, len(edges) + 1) for row in rows]
    _join_spanned_rows(cells, rows, layout, len(rows) if bars else len(titles), len(titles))
    _mend_zeros(cells[len(titles) :])
    used = [index for index in range(len(edges) + 1) if any(row[index] for row in cells)]
    tokens = [token for line in lines for phrase in line.phrases for token in phrase.tokens]
    header_rows = sum(map(any, cells[: len(titles)]))
    return Grid(
        [[row[index] for index in used] for row in cells if any(row)],
        header_rows,
        tokens,
        [_ends_of(placed, column, count) for column in used],
    )


def _ends_of(lines: list[GridLine], column: int, heading: int) -> tuple[Token, Token]:
    """Of its body, or else of its title. What spans several columns counts last."""
    every = [line for line in lines if column in line.cells]
    own = [line for line in lines[heading:] if column in line.cells and not line.spans_columns]
    phrases = [phrase for line in own or every for phrase in line.cells[column]]
    return min(phrases, key=lambda p: p.left).tokens[0], max(phrases, key=lambda p: p.right).tokens[
        -1
    ]


def _parting(rules: Rules, one: TextLine, other: TextLine, left: float, right: float) -> list[Rule]:
    """Without underlines, which are no longer than their words."""
    slack = 0.25 * one.height
    return [
        rule
        for rule in rules.between(one.middle, other.middle)
        if rule.start < right and rule.end > left
        if not any(p.left - slack < rule.start and rule.end < p.right + slack for p in one.phrases)
    ]


def _heading_length(lines: list[TextLine], above: list[list[Rule]], width: float) -> int:
    reach = min(len(lines), _MOST_HEADING_LINES + 1)
    first_values = next((i for i, line in enumerate(lines) if _is_data(line, lines, i)), None)
    ruled = [i for i in range(1, reach) if sum(r.end - r.start for r in above[i]) > 0.85 * width]
    if first_values is None or first_values >= reach:
        return min(len(lines) - 1, ruled[0] if ruled else 1)
    if first_values == 0:  # Titles may be figures too, if a rule alone sets them apart.
        has_amounts = any(phrase.is_amount for phrase in lines[0].phrases)
        return int(ruled[:1] == [1] and 2 not in ruled and len(lines) > 3 and not has_amounts)
    titled = [i for i in range(first_values) if len(lines[i].phrases) > 1]
    if closing := [i for i in ruled if titled and titled[0] < i <= first_values]:
        return next((i for i in closing if i > titled[-1]), closing[0])
    for index in range(titled[0] + 1, first_values) if titled else ():
        if lines[index].middle - lines[index - 1].middle > _BLANK_LINE * lines[index].height:
            return index
    margin = min(line.left for line in lines) + width / 8
    while (
        first_values
        and len(lines[first_values - 1].phrases) == 1
        and lines[first_values - 1].left < margin
    ):
        first_values -= 1
    return first_values


def _is_data(line: TextLine, lines: list[TextLine], index: int) -> bool:
    values = sum(phrase.is_value for phrase in line.phrases[1:])
    if index == 0:
        return values > 0 and 2 * values >= len(line.phrases) - 1 and _has_label(line, lines)
    has_amounts = any(phrase.is_amount for phrase in line.phrases)
    return values > 0 and (has_amounts or index > 3 or _has_label(line, lines[index:]))


def _has_label(line: TextLine, below: list[TextLine]) -> bool:
    return line.left < min(each.left for each in below[:8]) + 4 * line.height


class _Layout(Struct):
    edges: list[float]
    extent: columns.Extent
    bars: Rules | None

    def centre(self, column: int) -> float:
        sides = [self.extent[0], *self.edges, self.extent[1]]
        return (sides[column] + sides[column + 1]) / 2

    def place(self, line: TextLine, above: list[Rule], *, is_heading: bool) -> GridLine:
        placed = GridLine(line.middle, line.height, above)
        drawn = self.bars.verticals_at(line.middle) if self.bars else []
        for phrase in (part for each in line.phrases for part in self._parts(each, is_heading)):
            slack = min(0.6 * line.height, (phrase.right - phrase.left) / 2)
            first = bisect_right(self.edges, phrase.left + slack)
            placed.spans_columns |= bisect_right(self.edges, phrase.right - slack) > first
            if self.bars and (is_heading or not phrase.is_figure):
                first = self._start_of_cell(first, drawn, placed, line.height)
            placed.cells.setdefault(first, []).append(phrase)
        return placed

    def _start_of_cell(self, column: int, drawn: list[float], line: GridLine, height: float) -> int:
        """Leftwards through the rules that other rows have and this one has not."""
        every = [rule.at for rule in self.bars.vertical] if self.bars else []
        while column and column - 1 not in line.cells:
            edge = self.edges[column - 1]
            is_ruled_elsewhere = any(abs(edge - at) < height / 2 for at in every)
            if not is_ruled_elsewhere or any(abs(edge - at) < height / 2 for at in drawn):
                break
            column -= 1
        return column

    def _parts(self, phrase: Phrase, is_heading: bool) -> Iterator[Phrase]:
        """Two cells may stand as close as two words."""
        tokens = phrase.tokens
        sides = [bisect_right(self.edges, (token.left + token.right) / 2) for token in tokens]
        if sides[0] == sides[-1]:
            yield phrase
            return
        start = 0
        for index, (one, other) in enumerate(pairwise(tokens), 1):
            if sides[index] == sides[index - 1]:
                continue
            edge, gap = self.edges[sides[index] - 1], other.left - one.right
            is_between = one.right - 0.3 * one.height < edge < other.left + 0.3 * one.height
            ends_in_figures = not is_heading and is_figure(
                " ".join(t.text for t in tokens[index:][:2])
            )
            if (is_between and (gap > 0.4 * one.height or other.text[0] in "$€£")) or (
                ends_in_figures and edge < other.left + one.height
            ):
                yield Phrase(tokens[start:index])
                start = index
        yield Phrase(tokens[start:])


def _widen_titles(titles: list[Row], layout: _Layout) -> None:
    """A title over several columns stands in the first: that of its rule, or of its share."""
    for row, below in pairwise(titles):
        line, taken = row[-1], 0
        under = sorted({column for each in below for column in each.cells})
        moves = {}
        for column, phrases in sorted(line.cells.items()):
            centre = phrases[0].centre
            rule = next((r for r in below[0].rules_above if r.covers(centre)), None)
            has_rule = rule and sum(rule.covers(p[0].centre) for p in line.cells.values()) == 1
            starts = range(max(taken, 1), column + 1) if column else ()
            if rule and has_rule and not rule.covers(layout.centre(0)):
                first = next((c for c in starts if rule.covers(layout.centre(c))), column)
            else:
                first = min(
                    starts,
                    key=lambda c: _off_centre(c, column, centre, under, layout),
                    default=column,
                )
            moves[column], taken = first, max(column + 1, _last_column(first, centre, layout) + 1)
        for each in row:
            each.cells = {
                moves.get(c, c) if moves.get(c) not in each.cells else c: p
                for c, p in each.cells.items()
            }


def _off_centre(first: int, column: int, centre: float, under: list[int], layout: _Layout) -> float:
    last = _last_column(first, centre, layout)
    miss = abs(layout.centre(first) + layout.centre(last) - 2 * centre)
    width = layout.centre(last) - layout.centre(first)
    return miss - 0.15 * width if first in under or first == column else math.inf


def _last_column(first: int, centre: float, layout: _Layout) -> int:
    """Of a span that starts there and has this centre."""
    later = range(first, len(layout.edges) + 1)
    return min(later, key=lambda last: abs(layout.centre(first) + layout.centre(last) - 2 * centre))


def _texts(row: Row, width: int) -> list[str]:
    phrases = sorted(
        ((c, p.text) for line in row for c, ps in line.cells.items() for p in ps),
        key=lambda e: e[0],
    )
    texts = {
        c: " ".join(text for _, text in group) for c, group in groupby(phrases, lambda e: e[0])
    }
    return [texts.get(column, "") for column in range(width)]


def _mend_zeros(body: list[list[str]]) -> None:
    """OCR cannot tell a lone zero from the letter, but its column can."""
    for row in body:
        for column in (index for index, text in enumerate(row) if text in {"o", "O"}):
            if 2 * sum(each[column][-1:].isdigit() for each in body[:50]) > len(body[:50]):
                row[column] = "0"


def _join_spanned_rows(
    cells: list[list[str]], rows: list[Row], layout: _Layout, reach: int, header_rows: int
) -> None:
    """Where a rule stops short of a column, that column's cell goes on."""
    for index in range(reach - 1, 0, -1):
        rules, upper, lower = rows[index][0].rules_above, cells[index - 1], cells[index]
        if index == header_rows or (not rules and index > header_rows):
            continue
        spanned = {c for line in rows[index - 1] if not rules for c in _under_spans(line, layout)}
        for column, text in enumerate(lower):
            is_closed = column in spanned or any(r.covers(layout.centre(column)) for r in rules)
            if text and not is_closed and not (is_figure(text) and index > header_rows):
                upper[column], lower[column] = f"{upper[column]} {text}".strip(), ""


def _under_spans(line: GridLine, layout: _Layout) -> Iterator[int]:
    for first, phrases in line.cells.items():
        last = max(
            _last_column(first, phrases[0].centre, layout),
            bisect_right(layout.edges, phrases[-1].right),
        )
        yield from range(first, last + 1) if last > first else ()
