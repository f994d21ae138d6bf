"""Where the spaces fall among the characters that the network has read."""

import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_WIDE_STEP = 1.2
_LABEL_BEFORE_SUM = re.compile(r"[A-Z]?[a-z]{3,}(?=[A-Z]{0,3}\d+[.,]\d\d$)")
_WITHIN_NUMBER = re.compile(r"\d[.,]?\d$")


class Character(NamedTuple):
    text: str
    centre: float
    probability: float
    chance_of_space: float
    """Before it."""


def words_among(characters: list[Character]) -> list[list[Character]]:
    steps = [other.centre - one.centre for one, other in pairwise(characters)]
    pitch = median(steps or [0])
    words = [[each] for each in characters[:1]]
    for character, step in zip(characters[1:], steps, strict=True):
        text = "".join(each.text for each in (*words[-1][-2:], character))
        # The network drops more spaces than it invents, except in numbers and letter-spaced titles.
        is_likely = step > _WIDE_STEP * pitch and not _WITHIN_NUMBER.search(text)
        if character.chance_of_space >= (0.25 if is_likely else 0.5):
            words.append([])
        words[-1].append(character)
    return [part for word in words for part in _label_and_sum(word)]


def _label_and_sum(word: list[Character]) -> list[list[Character]]:
    """A sum that is run into its label would pass for a reference."""
    label = _LABEL_BEFORE_SUM.match("".join(each.text for each in word))
    return [word[: label.end()], word[label.end() :]] if label else [word]
