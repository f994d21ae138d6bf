"""Where an unruled table starts and ends."""

import re
from itertools import pairwise
from statistics import median

from liasse.reading.tables.columns import Extent, extents_of
from liasse.reading.tables.lookalikes import CAPTION
from liasse.reading.tables.phrases import Phrase, TextLine
from liasse.reading.tables.rules import Rules

_ITEM_MARK = re.compile(
    r"[^\w\s]|o|\(?(?:\d{1,2}|[a-zA-Z]|[ivxIVX]{1,4})[.)]|\d{1,2}(?:\.\d{1,2})*\.?|[⁰¹²³⁴-⁹]+"
)
# From one line to the next, in heights of a line.
_WIDEST_STEP, _WIDEST_RULED_STEP, _BLANK_LINE, _CLOSE_STEP = 3.2, 5.0, 2.3, 1.7
_MOST_LINES_BETWEEN = 8
_MOST_HEADING_LINES = 10
_RECENT_LINES = 5


def has_cells(line: TextLine) -> bool:
    """Not an item of a list, nor a justified line with a wide space."""
    phrases = line.phrases
    if len(phrases) < 2 or CAPTION.match(phrases[0].text):
        return False
    if len(phrases) == 2 and _ITEM_MARK.fullmatch(phrases[0].text) and not phrases[1].is_figure:
        return False
    gaps = (b.left - a.right for a, b in pairwise(phrases))
    return any(phrase.is_figure for phrase in phrases[1:]) or max(gaps) > 1.2 * line.height


def is_titles(line: TextLine) -> bool:
    are_short_words = (len(p.tokens) <= 5 and not p.is_value for p in line.phrases)
    return len(line.phrases) >= 3 and all(are_short_words)


def end_of_body(lines: list[TextLine], start: int, rules: Rules) -> int:
    recent, last = [lines[start]], start
    for index in range(start + 1, len(lines)):
        before, line = lines[index - 1], lines[index]
        step = (line.middle - before.middle) / line.height
        widest = _WIDEST_RULED_STEP if rules.between(before.middle, line.middle) else _WIDEST_STEP
        if step > widest or index - last > _MOST_LINES_BETWEEN:
            break
        if has_cells(line):
            if not any(_agree(line, other) for other in recent) or _starts_anew(line, recent, step):
                break
            recent, last = [*recent[1 - _RECENT_LINES :], line], index
        elif not _keeps_to_a_column(line, recent):
            break
    return _with_last_cells(lines, last, recent)


def _starts_anew(line: TextLine, recent: list[TextLine], step: float) -> bool:
    """As another table's titles do, or the totals that stand apart under an invoice's lines."""
    values = [p for p in recent[-1].phrases[1:] if p.is_value]
    texts = [p for p in recent[-1].phrases if not p.is_figure]
    words = [
        p
        for p in line.phrases
        if not p.is_figure
        and len(p.text) > 2
        and all(p.overlap(t.left, t.right) <= 0 for t in texts)
    ]
    misplaced = sum(any(p.overlap(v.left, v.right) > 0 for v in values) for p in words)
    if is_titles(line):
        is_wider = len(line.phrases) > max(len(each.phrases) for each in recent)
        is_after_figures = 2 * sum(each.has_values for each in recent) > len(recent)
        return is_wider or (is_after_figures and misplaced >= max(1, len(values) / 2))
    is_narrower = len(line.phrases) < len(recent[-1].phrases) - 1
    is_set_in = bool(values and words) and words[-1].left > values[0].left - 4 * line.height
    return step > _BLANK_LINE and is_narrower and (misplaced > 0 or is_set_in)


def _agree(one: TextLine, other: TextLine) -> bool:
    """Whether most phrases of each stand over or under one of the other, or in a gap."""
    hits = [[p.left < q.right and q.left < p.right for q in other.phrases] for p in one.phrases]
    own, theirs = list(map(sum, hits)), list(map(sum, zip(*hits, strict=True)))
    conflicts, fewest = sum(count > 1 for count in own + theirs), min(len(own), len(theirs))
    slack = one.height / 2
    is_a_total = one.phrases[-1].is_value and _line_up(one.phrases[-1], other.phrases[-1], slack)
    # A balance sheet's sums move between an inner and an outer column.
    are_both_sums = one.has_values and other.has_values and abs(len(own) - len(theirs)) <= 1
    has_same_margin = abs(one.left - other.left) < 2 * one.height and own[0] == 1
    if not conflicts and (
        is_a_total
        or (are_both_sums and has_same_margin and fewest > 2)
        or own.count(1) > max(2, fewest / 2)
    ):
        return True
    aligned = sum(
        any(_line_up(p, q, slack) for q, hit in zip(other.phrases, row, strict=True) if hit)
        for p, row in zip(one.phrases, hits, strict=True)
    )
    return max(aligned, own.count(1) - 1) >= max(2, fewest / 2) and 3 * conflicts <= fewest


def _line_up(one: Phrase, other: Phrase, slack: float) -> bool:
    offsets = one.left - other.left, one.right - other.right, one.centre - other.centre
    are_figures = one.is_figure and other.is_figure and one.overlap(other.left, other.right) > 0
    return are_figures or min(map(abs, offsets)) < slack


def _keeps_to_a_column(line: TextLine, recent: list[TextLine]) -> bool:
    """As a cell's second line or the title of a group of rows does."""
    if CAPTION.match(line.phrases[0].text):
        return False
    fullest = max(recent, key=lambda each: len(each.phrases))
    crossed = sum(phrase.overlap(line.left, line.right) > 0 for phrase in fullest.phrases)
    is_short = line.right - line.left < (fullest.right - fullest.left) / 2
    is_at_the_left = line.left < fullest.phrases[0].right
    return crossed <= 1 or (is_short and is_at_the_left and len(fullest.phrases) > 3)


def _with_last_cells(lines: list[TextLine], last: int, recent: list[TextLine]) -> int:
    """The further lines of the last row."""
    end = last + 1
    while end < len(lines):
        line, before = lines[end], lines[end - 1]
        starts = enumerate(phrase.left for phrase in lines[last].phrases)
        under = [column for column, left in starts if abs(left - line.left) < line.height]
        is_small = line.height < 0.9 * lines[last].height and not line.phrases[0].is_prose
        goes_on = under and (under[0] > 0 or is_small or line.phrases[0].text[0].islower())
        is_close = line.middle - before.middle < 1.35 * before.height
        if not (goes_on and is_close and _keeps_to_a_column(line, recent)) or has_cells(line):
            break
        end += 1
    return end


def start_of_heading(
    lines: list[TextLine], reached: int, start: int, end: int, rules: Rules
) -> int:
    """No higher than `reached`."""
    body = [line for line in lines[start : min(end, start + 60)] if has_cells(line)]
    extents = extents_of([phrase for line in body for phrase in line.phrases])
    if len(extents) < 2 or len(body) < 2:
        return start
    pitch = min(
        _BLANK_LINE, median(b.middle - a.middle for a, b in pairwise(body)) / body[0].height
    )
    close = max(_CLOSE_STEP, 1.1 * pitch)
    first, has_titles = start, not body[0].has_values
    for index in range(start - 1, max(reached, start - _MOST_HEADING_LINES) - 1, -1):
        line, below = lines[index], lines[index + 1]
        ruled = sum(rule.end - rule.start for rule in rules.between(line.middle, below.middle))
        is_closed = has_titles and ruled > 0.9 * (extents[-1][1] - extents[0][0])
        widest = _WIDEST_STEP if not has_titles else _BLANK_LINE if ruled else close
        is_far = below.middle - line.middle > widest * max(line.height, below.height)
        if is_closed or is_far or not _may_be_titles(line, extents):
            break
        is_over_figures = line.right > extents[1][0] - line.height
        if is_over_figures and (has_titles or len(line.phrases) > 1):
            first, has_titles = index, True
        elif has_titles and index < first - 1:
            break
    return first


def _may_be_titles(line: TextLine, extents: list[Extent]) -> bool:
    (left, label_end), reach, first = extents[0], 6 * line.height, line.phrases[0]
    runs_across = first.left < (left + label_end) / 2 and first.right > extents[1][0] + line.height
    return not (
        runs_across
        or CAPTION.match(first.text)
        or line.left < left - 2 * reach
        or line.right > extents[-1][1] + reach
        or any(phrase.text.endswith(":") or phrase.is_amount for phrase in line.phrases[1:])
        or (len(line.phrases) == 1 and first.is_prose and first.left < label_end)
    )
