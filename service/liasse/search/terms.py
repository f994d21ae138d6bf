"""What a page is found by: its words, and one key for each number however it is written."""

import re
from collections.abc import Iterator
from decimal import Decimal

from liasse.extraction.entities import amounts
from liasse.extraction.folding import alphanumeric, fold
from liasse.store.records import Json

LIGATURES = {"œ": "oe", "æ": "ae", "ß": "ss", "ﬁ": "fi", "ﬂ": "fl"}
_WORD = re.compile(r"[^\W_]+")
_NUMBERED = r"[a-z]{0,12}+\d[a-z\d]{0,40}+"
_SPACED_NUMBER = re.compile(rf"(?<![a-z\d]){_NUMBERED}(?:[ ./-]{_NUMBERED}){{1,12}}")
_PREFIX = re.compile(r"(?<![a-z])[a-z]{1,5}[/-]\Z")
_IDENTIFIERS = frozenset({"iban", "bic", "siren", "siret", "vat", "nir", "mrz", "phone"})

Key = tuple[str, int, int]
"""With its start and end in the page's text."""


def words_of(folded: str) -> list[str]:
    for ligature, letters in LIGATURES.items():
        folded = folded.replace(ligature, letters)
    return _WORD.findall(folded)


def amount_key(value: Decimal) -> str:
    return "0amount" + amounts.format_amount(abs(value)).replace(".", "x")


def date_key(iso: str) -> str:
    return "0date" + alphanumeric(iso)


def keys_of(text: str, entities: list[Json], offset: int) -> Iterator[Key]:
    folded = fold(text)
    for match in _SPACED_NUMBER.finditer(folded):
        yield alphanumeric(match[0]), *match.span()
        if prefix := _PREFIX.search(folded, max(0, match.start() - 6), match.start()):
            yield alphanumeric(prefix[0] + match[0]), prefix.start(), match.end()
    for figure in amounts.find_figures(folded, []):
        if not figure.is_whole:
            yield amount_key(figure.value), figure.start, figure.end
    for entity in entities:
        span = entity["start"] - offset, entity["end"] - offset
        if entity["type"] == "amount":
            yield amount_key(Decimal(entity["value"])), *span
        elif entity["type"] == "date":
            yield date_key(entity["value"]), *span
        elif entity["type"] in _IDENTIFIERS:
            yield from (
                (key, *span)
                for key in {alphanumeric(entity["value"]), alphanumeric(entity["text"])}
            )
            if entity["type"] == "siret":
                yield entity["value"][:9], *span
