"""Which lines of words belong to which transaction."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from liasse.extraction.statements.rows import Row
from liasse.extraction.statements.table import Entry, Table
from liasse.models.page import Box

_WIDEST_LEADING = 2.4  # In heights of a line.
_MOST_LINES = 8
_MARGIN = 0.015


def labels_of(table: Table, entries: Sequence[Entry]) -> Iterator[tuple[str, Box]]:
    """Each one's label, and the box around all its rows."""
    ends_with_amounts = any(_starts_above(table, b, a.row) for a, b in pairwise(entries))
    firsts = [
        _first_row(table, entry, before.row if before else -1, ends_with_amounts=ends_with_amounts)
        for before, entry in pairwise([None, *entries])
        if entry
    ]
    for entry, first, limit in zip(entries, firsts, [*firsts[1:], len(table.rows)], strict=False):
        rows = table.rows[first : entry.row + 1]
        lefts = [each.box.left for row in rows for each in row.words if len(each.folded) > 2]
        edge = min(lefts, default=0) - _MARGIN
        for index in range(entry.row + 1, min(limit, entry.row + _MOST_LINES)):
            row = table.rows[index]
            if not _follows(table, index) or _is_outside(row, edge):
                break
            rows += [row] if row.box.right > edge + _MARGIN else []
        texts = (text for row in rows for text in _texts(table, row, entry, edge))
        page = table.rows[entry.row].page
        yield " ".join(texts), Box.around(row.box for row in rows if row.page == page)


def _is_outside(row: Row, edge: float) -> bool:
    """It starts to the left of the labels: a date, a title or the small print."""
    lefts = [box.left for _, box in row.days] + [e.box.left for e in row.words if len(e.folded) > 2]
    return min(lefts, default=edge) < edge - _MARGIN or (not row.words and not row.sums)


def _texts(table: Table, row: Row, entry: Entry, edge: float) -> Iterator[str]:
    is_own = row is table.rows[entry.row]
    # A date or a sum among the words, such as a price abroad, is part of the label.
    parts = [(each.box, each.span) for each in row.words if each.span != entry.sum.span]
    parts += [(s.box, s.span) for s in row.sums if s.box.right < entry.sum.box.left and s.size]
    if not is_own and row is not table.rows[entry.day_row]:
        parts += [(box, (day.start, day.end)) for day, box in row.days]
    for box, span in sorted(parts, key=lambda part: part[0].left):
        text = table.transcript.text[slice(*span)]
        is_a_speck = len(text) < 2 and box.left > entry.sum.box.left
        if box.right > edge and any(map(str.isalnum, text)) and not is_a_speck:
            yield text


def _follows(table: Table, index: int) -> bool:
    """Whether a row may go on from the one above it."""
    above, row = table.rows[index - 1], table.rows[index]
    is_near = row.middle - above.middle < _WIDEST_LEADING * max(row.height, above.height)
    return row.page == above.page and is_near and not _is_frame(table, index)


def _is_frame(table: Table, index: int) -> bool:
    return index in table.headings or index in table.totals


def _starts_above(table: Table, entry: Entry, previous: int) -> bool:
    return previous < entry.day_row < entry.row and bool(table.rows[entry.day_row].words)


def _first_row(table: Table, entry: Entry, previous: int, *, ends_with_amounts: bool) -> int:
    """The amount may stand level with a label's first line, its last, or its middle."""
    rows, first = table.rows, entry.row
    if _starts_above(table, entry, previous):
        return entry.day_row
    edge = rows[entry.day_row].days[0][1].right if rows[entry.day_row].days else 0
    edge = edge if entry.day_row == entry.row and edge < 0.3 else 0
    while (
        first - 1 > max(previous, entry.row - _MOST_LINES)
        and _follows(table, first)
        and not (_is_frame(table, first - 1) or rows[first - 1].days)
        and rows[first - 1].box.left >= edge
    ):
        first -= 1
    if first in {0, entry.row}:
        return first
    if ends_with_amounts and entry.day_row < first:
        return first
    is_whole = entry.day_row == entry.row and rows[entry.row].words
    gaps = {i: rows[i].top - rows[i - 1].top for i in range(first, entry.row + 1)}
    gaps[first] = gaps[first] if rows[first - 1].page == rows[first].page else 1
    if is_whole and (first - 1 != previous and gaps[entry.row] > 1.4 * rows[entry.row].height):
        return entry.row  # A title, or the second line of the headings.
    widest = max(reversed(gaps), key=gaps.__getitem__)
    if gaps[widest] > (1.35 if is_whole else 1.1) * gaps[entry.row]:
        return widest
    return entry.row if rows[entry.row].words else entry.row - 1
