"""The tables and headings that a file declares, carried inside its text by control characters.

A reader can so nest and join texts freely, and typesetting takes them apart again.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from liasse.reading.tables.phrases import is_figure

_START, _CELL, _ROW, _END, _HEADING = "\x01\x02\x03\x04\x05"
_TABLE = re.compile(f"{_START}(\\d)([^{_START}{_END}]*){_END}")
_HEADING_MARK = re.compile(f"{_HEADING}([1-6])")
_MARKS = re.compile(f"{_HEADING}[1-6]?|[{_START}-{_END}]")
MOST_COLUMNS = 256

Rows = list[list[str]]


class DeclaredTable(NamedTuple):
    rows: Rows
    header_rows: int


class SourceLine(NamedTuple):
    text: str
    heading_level: int = 0
    table: DeclaredTable | None = None
    row: int = 0


def heading_mark(level: int) -> str:
    return f"{_HEADING}{min(level, 6)}"


def heading(text: str, level: int) -> str:
    return heading_mark(level) + text if level > 0 and text.strip() else text


def row_text(cells: Iterable[str]) -> str:
    """A cell of several lines is a block of its own."""
    stripped = (cell.strip() for cell in cells)
    return "".join(cell + ("\n" if "\n" in cell else "\t") for cell in stripped) + "\n"


def table(rows: Rows, header_rows: int = 0) -> str:
    """One that only lays out a page, with one row, one column or tables inside, is plain text."""
    filled = [len(_filled(row)) for row in rows]
    holds_tables = any(_START in cell for row in rows for cell in row)
    if holds_tables or sum(count > 1 for count in filled) < 2:
        return "".join(map(row_text, rows))
    rows = [[_MARKS.sub("", cell).replace("\f", "\n").strip() for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    if not rows:
        return ""
    width = max(map(len, rows))
    columns = [c for c in range(width) if any(row[c] for row in rows if c < len(row))]
    rows = [[row[c] if c < len(row) else "" for c in columns] for row in rows]
    is_a_label_and_its_value = len(columns) == 2 and re.search(r":\Z|\d", "".join(rows[0][::-1]))
    has_titles = not any(map(is_figure, rows[0][1:])) and not is_a_label_and_its_value
    count = min(9, header_rows or bool(has_titles), len(rows) - 1)
    return f"{_START}{count:d}{_ROW.join(map(_CELL.join, rows))}{_END}\n"


def sheet(rows: Rows) -> str:
    """A spreadsheet may hold several tables, between blank rows, titles and notes."""
    texts = []
    neighbours = zip([[], *rows], rows, [*rows[1:], []], strict=False)
    rows = [row for above, row, below in neighbours if _filled(row) or not _goes_on(above, below)]
    for is_blank, group in groupby(rows, lambda row: not any(map(str.strip, row))):
        block = list(group)
        wide = [i for i, row in enumerate(block) if len(_filled(row)) > 1]
        first, end = (wide[0], wide[-1] + 1) if wide else (0, 0)
        around = ("".join(map(row_text, part)) for part in (block[:first], block[end:]))
        texts.append("\n" if is_blank else table(block[first:end]).join(around))
    return "".join(texts)


def _filled(row: list[str]) -> list[int]:
    return [column for column, cell in enumerate(row) if cell.strip()]


def _goes_on(above: list[str], below: list[str]) -> bool:
    """Over a blank row."""
    columns = _filled(below)
    return (
        len(columns) > 2 and columns == _filled(above) and any(is_figure(c.strip()) for c in below)
    )


def lines_in(text: str) -> Iterator[SourceLine]:
    reached = 0
    for found in _TABLE.finditer(text):
        yield from _plain_lines(text[reached : found.start()])
        rows = [row.split(_CELL) for row in _HEADING_MARK.sub("", found[2]).split(_ROW)]
        declared = DeclaredTable(
            [[" ".join(c.split()) for c in row] for row in rows], int(found[1])
        )
        for number, row in enumerate(rows):
            for line in row_text(row).strip().splitlines():
                yield SourceLine(line.strip(), 0, declared, number)
        reached = found.end() + text.startswith("\n", found.end())
    yield from _plain_lines(text[reached:])


def _plain_lines(text: str) -> Iterator[SourceLine]:
    for line in text.splitlines():
        mark = _HEADING_MARK.search(line)
        yield SourceLine(_MARKS.sub("", line).strip(), int(mark[1]) if mark else 0)
