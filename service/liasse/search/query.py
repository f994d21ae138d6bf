"""From whatever was typed to an FTS5 expression. Only letters and digits ever reach SQLite."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from liasse.extraction.entities import amounts
from liasse.extraction.entities.dates import find_dates
from liasse.extraction.folding import alphanumeric, fold
from liasse.search.spelling import phrase_pattern, phrase_spans, words_of
from liasse.search.terms import Key, amount_key, blanked, date_key

_LONGEST_QUERY = 500
_QUOTED = re.compile(r'["“”«]([^"“”»]*)(?:["“”»](\*?)|\Z)')
_CENTS = re.compile(r"[.,]\d\d?(?!\d)")
_LONG_NUMBER = 8


class _Value(NamedTuple):
    start: int
    end: int
    key: str


def _stands_alone(text: str, start: int, end: int) -> bool:
    """It is no part of a reference, of a file's name or of a prefix."""
    return not re.search(r"\w\S*\Z", text[:start]) and not re.match(r"\S*[\w*]", text[end:])


def _values_in(folded: str) -> list[_Value]:
    """The dates, then the amounts that are plainly such: they have cents or a currency."""
    dates = [
        _Value(each.start, each.end, date_key(each.value))
        for each in find_dates(folded, month_first=False, habit_is_sure=True).entities
        if _stands_alone(folded, each.start, each.end)
    ]
    rest = blanked(folded, ((each.start, each.end) for each in dates))
    return dates + [
        _Value(each.start, each.end, amount_key(each.value))
        for each in amounts.find_figures(rest, amounts.currency_signs(rest, None))
        if not each.is_whole and _stands_alone(folded, each.start, each.end)
    ]


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _any_of(conditions: list[str]) -> str:
    return f"({' OR '.join(filter(None, conditions))})"


class Query:
    def __init__(self, typed: str) -> None:
        folded = fold(unicodedata.normalize("NFC", typed[:_LONGEST_QUERY]))
        self._patterns: list[str] = []
        self._keys: list[str] = []
        self._key_prefixes: list[str] = []
        self.expression = " AND ".join(filter(None, self._conditions(folded)))
        if (
            sum(map(str.isdigit, whole := alphanumeric(folded))) >= _LONG_NUMBER
            and len(whole) <= 34
        ):
            # Some groups of an IBAN are all letters.
            self.expression = f"({self.expression}) OR {self._key(whole, is_prefix=True)}"

    def _conditions(self, folded: str) -> Iterator[str]:
        for quoted, star in _QUOTED.findall(folded):
            text = quoted.strip() + star
            yield self._number([text]) if _has_digit(text) else self._phrase(text)
        for unquoted in _QUOTED.split(folded)[:: _QUOTED.groups + 1]:
            values = _values_in(unquoted)
            yield from (self._value(unquoted[start:end], key) for start, end, key in values)
            rest = blanked(unquoted, ((each.start, each.end) for each in values))
            for is_number, run in groupby(rest.split(), key=_has_digit):
                texts = list(run)
                yield from [self._number(texts)] if is_number else map(self._phrase, texts)

    def _phrase(self, text: str) -> str:
        words, is_prefix = words_of(text), text.endswith("*")
        if not words:
            return ""
        self._patterns.append(phrase_pattern(words, is_prefix=is_prefix))
        return f'"{" ".join(words)}"' + "*" * is_prefix

    def _value(self, text: str, key: str) -> str:
        """As typed, too: a page may print it where it was not recognised, or as a reference."""
        ways = [self._phrase(text), self._key(key)]
        if not _CENTS.search(text):
            ways.append(self._key(alphanumeric(text)))
        return _any_of(ways)

    def _key(self, key: str, *, is_prefix: bool = False) -> str:
        (self._key_prefixes if is_prefix else self._keys).append(key)
        return f'"{key}"' + "*" * is_prefix

    def _number(self, groups: list[str]) -> str:
        """Groups of digits that follow one another may be one number, or several."""
        text = " ".join(groups)
        figures = amounts.find_figures(text, amounts.currency_signs(text, None))
        dates = find_dates(text, month_first=False, habit_is_sure=True).entities
        keys = [amount_key(each.value) for each in figures if each.end - each.start == len(text)]
        keys += [date_key(each.value) for each in dates if each.end - each.start == len(text)]
        has_cents = keys and _CENTS.search(text)
        ways = [self._phrase(text), *map(self._key, keys)]
        if not has_cents:
            ways.append(self._key(alphanumeric(text), is_prefix=text.endswith("*")))
            self._phrase(alphanumeric(text))
        if len(groups) > 1 and not keys and all(len(group) > 3 for group in groups):
            ways.append(f"({' AND '.join(map(self._number, ([group] for group in groups)))})")
        return _any_of(ways)

    def marks(self, text: str, keys: list[Key]) -> list[tuple[int, int]]:
        """The spans of a page's text that made it a hit."""
        spans = set(phrase_spans(self._patterns, text))
        prefixes = tuple(self._key_prefixes)
        spans |= {(a, b) for key, a, b in keys if key in self._keys or key.startswith(prefixes)}
        merged: list[tuple[int, int]] = []
        for start, end in sorted(spans):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged
