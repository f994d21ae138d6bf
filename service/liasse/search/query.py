"""From whatever was typed to an FTS5 expression. Only letters and digits ever reach SQLite."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from liasse.extraction.entities import amounts
from liasse.extraction.entities.dates import find_dates
from liasse.extraction.folding import alphanumeric, fold
from liasse.search.terms import LIGATURES, Key, amount_key, date_key, words_of

_LONGEST_QUERY = 500
_PIECE = re.compile(r'["“”«]([^"“”»]*)(?:["“”»](\*?)|\Z)|([^\s"“”«»]+)')
_LONG_NUMBER = 8


class Query:
    def __init__(self, typed: str) -> None:
        folded = fold(unicodedata.normalize("NFC", typed[:_LONGEST_QUERY]))
        self._patterns: list[str] = []
        self._keys: list[str] = []
        self._key_prefixes: list[str] = []
        self.expression = " AND ".join(filter(None, self._conditions(folded)))
        for date in find_dates(folded, month_first=False, habit_is_sure=True).entities[:1]:
            if not alphanumeric(
                folded[: date.start] + folded[date.end :]
            ):  # Its month may be a word.
                self.expression = f"({self.expression}) OR {self._key(date_key(date.value))}"
        if (
            sum(map(str.isdigit, whole := alphanumeric(folded))) >= _LONG_NUMBER
            and len(whole) <= 34
        ):
            # Some groups of an IBAN are all letters.
            self.expression = f"({self.expression}) OR {self._key(whole, is_prefix=True)}"

    def _conditions(self, folded: str) -> Iterator[str]:
        pieces = _PIECE.findall(folded)
        for is_number, run in groupby(pieces, key=lambda piece: bool(re.search(r"\d", piece[2]))):
            texts = [quoted.strip() + star + plain for quoted, star, plain in run]
            yield from (
                [self._number(texts)]
                if is_number
                else (
                    self._number([text]) if re.search(r"\d", text) else self._phrase(text)
                    for text in texts
                )
            )

    def _phrase(self, text: str) -> str:
        words, is_prefix = words_of(text), text.endswith("*")
        if not words:
            return ""
        pattern = r"[\W_]+".join(words)
        for ligature, letters in LIGATURES.items():
            pattern = pattern.replace(letters, f"(?:{letters}|{ligature})")
        self._patterns.append(pattern + (r"[^\W_]*" if is_prefix else r"(?![^\W_])"))
        return f'"{" ".join(words)}"' + "*" * is_prefix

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
        has_cents = keys and re.search(r"[.,]\d\d?(?!\d)", text)
        ways = [self._phrase(text), *map(self._key, keys)]
        if not has_cents:
            ways.append(self._key(alphanumeric(text), is_prefix=text.endswith("*")))
            self._phrase(alphanumeric(text))
        if len(groups) > 1 and not keys and all(len(group) > 3 for group in groups):
            ways.append(f"({' AND '.join(map(self._number, ([group] for group in groups)))})")
        return f"({' OR '.join(ways)})"

    def marks(self, text: str, keys: list[Key]) -> list[tuple[int, int]]:
        """The spans of a page's text that made it a hit."""
        pattern = rf"(?<![^\W_])(?:{'|'.join(self._patterns)})"
        spans = {match.span() for match in re.finditer(pattern, fold(text))}
        prefixes = tuple(self._key_prefixes)
        spans |= {(a, b) for key, a, b in keys if key in self._keys or key.startswith(prefixes)}
        merged: list[tuple[int, int]] = []
        for start, end in sorted(spans):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged
