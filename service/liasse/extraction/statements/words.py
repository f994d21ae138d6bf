"""What the words of a statement mean. They have a section of their own in `vocabulary/`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from liasse.extraction import vocabulary
from liasse.extraction.patterns import LazyPattern

BALANCES = frozenset({"opening", "closing", "brought", "carried", "balance", "overdrawn"})

_MEANINGS = vocabulary.table("statement")
PHRASE = LazyPattern(vocabulary.whole_words("statement"))
_NEUTRAL = LazyPattern("|".join(map(vocabulary.whole_words, ("months", "currencies"))))
_WORD = LazyPattern(r"[a-z]{3,}")
# Each phrase for a balance has one of these, and looking for them costs next to nothing.
_STEMS = ("solde", "balance", "saldo", "kontostand", "sbestand", "endbestand", "forward", "b/f")


def may_name_a_balance(folded: str) -> bool:
    return any(stem in folded for stem in _STEMS)


def places_of_balances(folded: str) -> Iterator[int]:
    """Where one may be named."""
    for stem in _STEMS:
        place = -1
        while (place := folded.find(stem, place + 1)) >= 0:
            yield place


def meaning_of(phrase: re.Match[str]) -> str:
    return _MEANINGS[phrase[0]]


@lru_cache(maxsize=4096)
def meanings_in(folded: str) -> frozenset[str]:
    return frozenset(map(meaning_of, PHRASE.finditer(folded)))


def other_words(folded: str) -> int:
    """How many words are not a statement's own: "Solde au 31 mai" has none, "Solde loyer" one."""
    return len(_WORD.findall(_NEUTRAL.sub(" ", PHRASE.sub(" ", folded))))
