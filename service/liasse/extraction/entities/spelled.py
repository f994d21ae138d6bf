"""Numbers written out in words."""

import re

from liasse.extraction import vocabulary

_NUMBERS = vocabulary.table("numbers")
NUMBER_WORD = f"(?:{vocabulary.any_of('numbers')})\\b"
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
