"""Comparing names as papers write them: in any case, with or without accents and hyphens."""

import re
from dataclasses import dataclass
from typing import Self

from rapidfuzz.distance import OSA

from liasse.extraction.entities.repair import as_letters
from liasse.extraction.folding import fold
from liasse.extraction.parties.keys import name_key
from liasse.models.sale import Party

Words = tuple[str, ...]

_SPELT_OUT = str.maketrans(
    {"œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
_ABBREVIATIONS = {"st": "saint", "ste": "sainte"}
_PARTICLES = frozenset({"d", "da", "de", "des", "di", "dos", "du", "el", "l", "la", "le", "van"})
_LONG_NAME = 8
"""From this many letters, a name may have two wrong ones and still be recognised."""
_CUT_SHORT = 18
"""From this many letters, a form or a machine-readable zone may have had no room for more."""


@dataclass(frozen=True)
class Name:
    surname: Words
    married: Words
    given: Words

    @classmethod
    def of(cls, party: Party) -> Self:
        if party.legal_form:
            return cls((name_key(party.surname),), (), ())
        return cls(*map(words_of, (party.surname, party.married_name, party.given_names)))

    @property
    def surnames(self) -> list[Words]:
        return [each for each in (self.surname, self.married) if each]

    @property
    def words(self) -> frozenset[str]:
        return frozenset(self.surname + self.married + self.given) - _PARTICLES


def words_of(name: str | None) -> Words:
    words = re.findall(r"[^\W\d_]+", fold(as_letters(name or "")).translate(_SPELT_OUT))
    return tuple(_ABBREVIATIONS.get(word, word) for word in words)


def full_name(party: Party) -> str:
    is_prefixed = party.legal_form and fold(party.legal_form) not in fold(party.surname).split()
    first = party.legal_form if is_prefixed else party.given_names
    return f"{first or ''} {party.surname}".strip()


def is_same_surname(one: Words, other: Words) -> bool:
    """Either half of a double name stands for it."""
    short, long = sorted(("".join(one), "".join(other)), key=len)
    if _is_same_word(short, long) or (len(short) >= _CUT_SHORT and long.startswith(short)):
        return True
    fewer, more = sorted((set(one) - _PARTICLES, set(other) - _PARTICLES), key=len)
    return bool(fewer) and fewer <= more


def is_near(one: str, other: str) -> bool:
    """A letter or two are wrong, missing or swapped."""
    allowed = 2 if max(len(one), len(other)) >= _LONG_NAME else 1
    return OSA.distance(one, other, score_cutoff=allowed) <= allowed


def is_near_surname(one: Words, other: Words) -> bool:
    return is_near("".join(one), "".join(other))


def are_same_given_names(one: Words, other: Words) -> bool:
    """One list may be shorter, in another order, or of initials."""
    fewer, more = sorted((one, other), key=len)

    def stands_for(word: str, rival: str) -> bool:
        is_cut = _is_cut(word, fewer, rival) or _is_cut(rival, more, word)
        return is_cut or _is_same_word(word, rival) or word == rival[0] or word[0] == rival

    is_joined = "".join(one) == "".join(other)
    return is_joined or all(any(stands_for(word, rival) for rival in more) for word in fewer)


def misspelt_given_name(one: Words, other: Words) -> tuple[str, str] | None:
    """Two that are nearly alike, unless one is the other cut short at the end of its list."""
    for word in (each for each in one if each not in other):
        for rival in (each for each in other if each not in one):
            is_cut = _is_cut(word, one, rival) or _is_cut(rival, other, word)
            if is_near(word, rival) and not is_cut and not _is_same_word(word, rival):
                return word, rival
    return None


def _is_cut(word: str, names: Words, whole: str) -> bool:
    return word in names[1:][-1:] and whole.startswith(word)


def _is_same_word(one: str, other: str) -> bool:
    """A machine-readable zone writes Ü as UE, where other papers just drop the dots."""
    return one == other or _without_umlauts(one) == _without_umlauts(other)


def _without_umlauts(word: str) -> str:
    return re.sub(r"(?<![gq])([aou])e(?=[^aeiou].)", r"\1", word)
