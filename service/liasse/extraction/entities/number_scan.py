"""Trying a pattern only where a number starts: five times as quick as trying it everywhere."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, repeat

from liasse.extraction.patterns import LazyPattern

_NUMBER = LazyPattern(r"[0-9][0-9]*")


def at_numbers(pattern: LazyPattern, text: str, signs: str = "") -> Iterator[re.Match[str]]:
    """A match may also begin with one of the `signs`."""
    others = [found.start() for sign in signs for found in re.finditer(re.escape(sign), text)]
    return _matches(pattern, text, sorted(_first_digits(text) + others))


def before_numbers(pattern: LazyPattern, text: str, reach: int) -> Iterator[re.Match[str]]:
    """For a code that leads a number: capitals within `reach` of it, or letters that touch it."""
    starts: list[int] = []
    for before, first in pairwise([-1, *_first_digits(text)]):
        start = first - reach if first - reach > before else before + 1
        lead = text[start:first]
        if lead != lead.lower() or lead[-1:].isalpha():
            starts += range(start, first)
    return _matches(pattern, text, starts)


def _matches(pattern: LazyPattern, text: str, starts: list[int]) -> Iterator[re.Match[str]]:
    reached = 0
    for match in filter(None, map(pattern.match, repeat(text), starts)):
        if match.start() >= reached:
            reached = match.end()
            yield match


@lru_cache(maxsize=2)
def _first_digits(text: str) -> list[int]:
    """A dozen patterns are tried on one text, as it is and folded."""
    return [number.start() for number in _NUMBER.finditer(text)]
