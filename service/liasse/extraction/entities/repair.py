"""Verifying a number by its check digits, and mending what OCR confuses."""

import math
from collections.abc import Callable
from itertools import product

from liasse.models.entities import Validity

_AS_DIGIT = str.maketrans("OISB", "0158")
_AS_LETTER = str.maketrans("0158", "OISB")
_MOST_REPAIRS = 64


def as_letters(written: str) -> str:
    return written.translate(_AS_LETTER)


def verify_digits(written: str, shape: str, passes: Callable[[str], bool]) -> tuple[str, Validity]:
    """`shape` has, for each character, n for a digit, a for a letter, or c for either.

    A digit that may stand where it is never becomes a letter: with so many tries, a number that
    is simply wrong would pass by chance.
    """
    if passes(written):
        return written, "valid"
    if len(written) == len(shape):
        choices = list(map(_readings, written, shape))
        if math.prod(map(len, choices)) <= _MOST_REPAIRS:
            repairs = list(filter(passes, map("".join, product(*choices))))
            if len(repairs) == 1:
                return repairs[0], "repaired"
    return written, "invalid"


def _readings(character: str, expected: str) -> set[str]:
    if expected == "a":
        return {as_letters(character)}
    return {character.translate(_AS_DIGIT)} | ({character} if expected == "c" else set())
