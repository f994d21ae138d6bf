"""Choosing characters from the recogniser's features: Latin ones, or those of every script."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from liasse.reading.ocr import networks
from liasse.reading.ocr.graphs import Alphabet

_PUNCTUATION = "€’‘“”–—…•™‰"
# Where a Latin character, or none, scores this much, other scripts are not worth their cost.
_CONVINCING_LOGIT = 16


class Choice(NamedTuple):
    character: str
    """Empty between two characters."""
    probability: float
    chance_of_space: float


def is_latin(character: str) -> bool:
    return character < "\u0250" or character in _PUNCTUATION


@cache
def latin_alphabet() -> Alphabet:
    _, (characters, weights, biases) = networks.recogniser()
    kept = [index for index, character in enumerate(characters) if is_latin(character)]
    return Alphabet([characters[index] for index in kept], weights[:, kept], biases[kept])


def choose(features: NDArray[np.float32], *, in_any_script: bool) -> list[Choice]:
    """One for each column of features."""
    latin, (_, whole) = latin_alphabet(), networks.recogniser()
    logits = features.T @ latin.weights + latin.biases
    choices = _likeliest(latin, logits)
    if in_any_script:
        columns = np.flatnonzero(logits.max(1) < _CONVINCING_LOGIT)
        logits = features.T[columns] @ whole.weights + whole.biases
        for column, choice in zip(columns, _likeliest(whole, logits), strict=True):
            choices[column] = choice
    return choices


def _likeliest(alphabet: Alphabet, logits: NDArray[np.float32]) -> list[Choice]:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    totals = odds.sum(1)
    characters = [alphabet.characters[index] for index in logits.argmax(1)]
    return list(map(Choice, characters, (1 / totals).tolist(), (odds[:, -1] / totals).tolist()))
