"""All the tables of a page."""

import re
from collections.abc import Iterable
from statistics import median

from liasse.reading.tables.grid import Grid
from liasse.reading.tables.phrases import Token, lines_of
from liasse.reading.tables.ruled import ruled_tables
from liasse.reading.tables.rules import Rules
from liasse.reading.tables.unruled import unruled_tables

_TYPED_RULE = re.compile(r"[-=_─═]{8,}")


def find_tables(
    blocks: list[list[Token]], segments: Iterable[tuple[complex, complex]]
) -> list[Grid]:
    """`blocks` are the page's columns of text, and `segments` the straight lines that it draws."""
    tokens = sorted((token for block in blocks for token in block), key=lambda token: token.middle)
    if len(tokens) < 4:
        return []
    height = median(token.height for token in tokens[:: 1 + len(tokens) // 50])
    typed = [
        token for token in tokens if len(token.text) >= 8 and _TYPED_RULE.fullmatch(token.text)
    ]
    dashes = ((complex(t.left, t.middle), complex(t.right, t.middle)) for t in typed)
    rules, taken = Rules.of([*segments, *dashes], height), {token.index for token in typed}
    grids = list(ruled_tables([t for t in tokens if t.index not in taken], rules, height))
    taken.update(token.index for grid in grids for token in grid.tokens)
    for block in blocks:
        free = (token for token in block if token.index not in taken)
        grids += unruled_tables(lines_of(free, rules), rules)
    return sorted(grids, key=lambda grid: min(token.index for token in grid.tokens))
