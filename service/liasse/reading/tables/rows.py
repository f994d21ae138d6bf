"""Which lines of a table make one row."""

import math
import re
from itertools import pairwise
from statistics import median

from msgspec import Struct, field

from liasse.reading.tables.phrases import Phrase
from liasse.reading.tables.rules import Rule

_GOES_ON = re.compile(r"(?:[,/&–-]|\b(?:and|or|of|the|for|in|to|by|with|et|ou|de|des|du|à|pour))\Z")


class GridLine(Struct):
    """A line of text whose phrases have their columns."""

    middle: float
    height: float
    rules_above: list[Rule]
    cells: dict[int, list[Phrase]] = field(default_factory=dict)
    spans_columns: bool = False

    @property
    def label(self) -> str:
        return " ".join(phrase.text for phrase in self.cells.get(0, ()))

    def figures(self) -> set[int]:
        return {c for c, phrases in self.cells.items() if all(p.is_figure for p in phrases)}


Row = list[GridLine]


def heading_rows(lines: list[GridLine], *, has_bars: bool) -> list[Row]:
    """Titles run over several lines, until a rule or the foot of a title over several columns."""
    rows: list[Row] = []
    for line in lines:
        above = rows[-1][-1] if rows else None
        under_a_span = above and above.spans_columns and not line.spans_columns and not has_bars
        if above is None or line.rules_above or under_a_span:
            rows.append([])
        rows[-1].append(line)
    return rows


def body_rows(lines: list[GridLine]) -> list[Row]:
    bands: list[Row] = []
    for line in lines:
        if line.rules_above or not bands:
            bands.append([])
        bands[-1].append(line)
    columns = _columns_of_figures(lines)
    crowded = sum(_holds_several_rows(band, columns) for band in bands)
    rules_part_rows = len(bands) >= 2 and crowded <= len(bands) / 4
    steps = [b.middle - a.middle for a, b in pairwise(lines)]
    pitch = median(steps) if steps else 0
    return [
        row
        for band in bands
        for row in (
            [band]
            if rules_part_rows and not _holds_several_rows(band, columns)
            else _split(band, columns, pitch)
        )
    ]


def _columns_of_figures(lines: list[GridLine]) -> set[int]:
    filled: dict[int, list[bool]] = {}
    for line in lines:
        figures = line.figures()
        for column in line.cells:
            filled.setdefault(column, []).append(column in figures)
    return {column for column, each in filled.items() if column and sum(each) > 0.5 * len(each)}


def _holds_several_rows(band: Row, columns: set[int]) -> bool:
    if columns:
        own = [line for line in band if line.figures() & columns and len(line.cells) > 1]
        return sum(min(line.cells) < min(columns) or len(own) > 3 for line in own) > 1
    starts = [line for line in band if _starts_afresh(line)]
    if any(b.middle - a.middle > 1.9 * b.height and _starts_afresh(b) for a, b in pairwise(band)):
        return True
    return len(starts) > 2 and len(starts) > len(band) / 3


def _starts_afresh(line: GridLine) -> bool:
    texts = [phrases[0].text for phrases in line.cells.values()]
    return bool(line.label) and len(texts) > 1 and not any(text[0].islower() for text in texts[:2])


def _split(band: Row, columns: set[int], pitch: float) -> list[Row]:
    """A row has one line with figures. Those around it join it by their words or their place."""
    has_figures = [
        bool(line.figures() & columns) if columns else _starts_afresh(line) for line in band
    ]
    steps = [math.inf, *(b.middle - a.middle for a, b in pairwise(band)), math.inf]
    between_rows = [
        s for s, a, b in zip(steps[1:], has_figures, has_figures[1:], strict=False) if a and b
    ]
    row_step = median(between_rows) if between_rows else max(pitch, *steps[1:-1], 0)
    rows: list[Row] = []
    is_complete = False
    for index, line in enumerate(band):
        step, next_step = steps[index : index + 2]
        if not rows or (is_complete and has_figures[index]):
            joins = False
        elif step < 0.8 * line.height:  # Cells that are centred beside a longer one.
            joins = True
        elif next_step < 0.8 * line.height and is_complete and has_figures[index + 1]:
            joins = False
        else:
            is_closer = step < 0.87 * row_step and (has_figures[index] or step < 1.1 * next_step)
            joins = step < 2.2 * line.height and (is_closer or _reads_on(rows[-1], line))
        if not joins:
            rows.append([])
            is_complete = False
        rows[-1].append(line)
        is_complete |= has_figures[index]
    return rows


def _reads_on(row: Row, line: GridLine) -> bool:
    labels = [each.label for each in row if each.label]
    if not line.label or not labels:
        is_a_bare_sum = not labels and line.label and any(each.figures() for each in row)
        return not is_a_bare_sum and not (labels and labels[-1].endswith(":"))
    starts_small = line.label[0].islower() or line.label[0] == "("
    return (starts_small and not labels[0][0].islower()) or bool(_GOES_ON.search(labels[-1]))
