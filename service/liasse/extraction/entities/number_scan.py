"""Trying a pattern only where a number starts: five times as quick as trying it everywhere."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, repeat

from liasse.extraction.patterns import LazyPattern

_NUMBER = LazyPattern(r"[0-9][0-9]*")


def at_numbers(pattern: LazyPattern, text: str, lead: int = 0) -> Iterator[re.Match[str]]:
    """A match may begin up to `lead` characters before the first digit."""
    reached = 0
    for match in filter(None, map(pattern.match, repeat(text), _starts(text, lead))):
        if match.start() >= reached:
            reached = match.end()
            yield match


def _starts(text: str, lead: int) -> list[int]:
    firsts = _first_digits(text)
    if not lead:
        return firsts
    starts: list[int] = []
    for before, first in pairwise([-1, *firsts]):
        starts += range(first - lead if first - lead > before else before + 1, first + 1)
    return starts


@lru_cache(maxsize=2)
def _first_digits(text: str) -> list[int]:
    """A dozen patterns are tried on one text, as it is and folded."""
    return [number.start() for number in _NUMBER.finditer(text)]
