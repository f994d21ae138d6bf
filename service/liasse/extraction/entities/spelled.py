"""Numbers written out in words."""

import re

from rapidfuzz.distance import Levenshtein

from liasse.extraction import vocabulary

_NUMBERS = vocabulary.table("numbers")
NUMBER_WORD = f"(?:{vocabulary.any_of('numbers')})\\b"
_LETTERS_A_SLIP = 3
_HUNDRED, _THOUSAND = 100, 1000


def spelled_number(folded: str) -> int:
    whole = group = 0
    for word in re.findall(NUMBER_WORD, re.sub(r"[\s-]+", " ", folded)):
        value = int(_NUMBERS[word])
        if value >= _THOUSAND:
            whole, group = whole + value * (group or 1), 0
        else:
            group = _HUNDRED * (group or 1) if value == _HUNDRED else group + value
    return whole + group


def resembles_a_number(word: str) -> bool:
    """Whether OCR may have made it of a number's word, or of two run together."""
    return any(
        each in word or Levenshtein.distance(word, each) <= len(each) // _LETTERS_A_SLIP
        for each in _NUMBERS
        if len(each) >= _LETTERS_A_SLIP
    )
