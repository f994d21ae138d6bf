"""A page from its runs of words: upright, in reading order, and with its tables."""

from collections.abc import Sequence

import numpy as np

from liasse.models.page import Box, Method, Page, PageTable
from liasse.reading.boxes import as_array
from liasse.reading.reading_order import Piece, Section, lines_in, sections_of
from liasse.reading.runs import Run, Segment
from liasse.reading.tables.find import find_tables
from liasse.reading.tables.phrases import Token


def build_page(
    runs: list[Run], size: tuple[float, float], by_default: Method, segments: Sequence[Segment] = ()
) -> Page:
    """`by_default` is the method of a page with no word. `segments` are its straight lines."""
    methods = {span.method for run in runs for span in run.spans} or {by_default}
    page = Page(0, methods.pop() if len(methods) == 1 else "mixed")
    sections = list(sections_of(runs))
    upright = sections[0].turns if sections else 0
    page.rotation, starts, count = 90 * upright, [], 0
    for section in sections:
        starts.append(count)
        for rows in section.blocks:
            page.lines += lines_in(rows, size, upright, 90 * (upright - section.turns))
            count += sum(len(piece.spans) for row in rows for piece in row)
    for section, start in zip(sections, starts, strict=True):
        page.tables += _tables(page, section, start, segments)
    return page


def _tables(
    page: Page, section: Section, start: int, segments: Sequence[Segment]
) -> list[PageTable]:
    if sum(len(row) > 1 for rows in section.blocks for row in rows) < 2 and len(segments) < 4:
        return []
    blocks = []
    for rows in section.blocks:
        blocks.append(_tokens([piece for row in rows for piece in row], section, start))
        start += len(blocks[-1])
    level = section.levelling(np.array(segments).reshape(-1, 2)).tolist()
    grids = find_tables([[token for token in block if token.text] for block in blocks], level)
    words, tables = list(page.words()) if grids else [], []
    for grid in grids:
        indexes = sorted(token.index for token in grid.tokens)
        box = Box.around(words[index].box for index in indexes)
        columns = [(words[a.index].box.left, words[b.index].box.right) for a, b in grid.columns]
        tables.append(PageTable(grid.rows, grid.header_rows, box, indexes, columns=columns))
    return tables


def _tokens(pieces: list[Piece], section: Section, start: int) -> list[Token]:
    spans = [(span, piece) for piece in pieces for span in piece.spans]
    left, top, right, bottom = as_array([span.sides for span, _ in spans]).T
    centres = section.levelling((left + right) / 2 + 1j * (top + bottom) / 2).real
    halves = (bottom - top if section.turns % 2 else right - left) / 2
    sides = zip((centres - halves).tolist(), (centres + halves).tolist(), spans, strict=True)
    return [
        Token(span.text, begin, end, piece.middle, piece.height, index)
        for index, (begin, end, (span, piece)) in enumerate(sides, start)
    ]
