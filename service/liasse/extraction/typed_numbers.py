"""A number as a reader of some language types it: 630,000 is 630 in French."""

import re
from decimal import Decimal

from liasse.errors import LiasseError
from liasse.extraction import vocabulary
from liasse.extraction.folding import fold
from liasse.extraction.patterns import LazyPattern
from liasse.locales import Language

_DECIMAL_MARKS: dict[Language, str] = {"fr": ",", "en": "."}
_CURRENCY = rf"(?: ?(?:{vocabulary.any_of('currencies')}) ?)?"
_SIGNED = LazyPattern(
    rf"(?P<open>\()?(?:[-+] ?)?{_CURRENCY}(?:- ?)?"
    rf"(?P<figure>[0-9.,](?:[0-9.,' ]*[0-9.,])?){_CURRENCY}(?P<after> ?-| ?cr)?(?(open)\))"
)
_FIGURE = LazyPattern(
    r"(?P<units>[1-9]\d{0,2}(?P<mark>[ .,'])\d{3}(?:(?P=mark)\d{3}){0,3}|\d{0,15})"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d{0,10}))?"
)
_THOUSANDS_OR_DECIMALS = LazyPattern(r"[1-9]\d{0,2}([.,])\d{3}")
_SIGN_FOR_A_COMMA = LazyPattern(r"(?<=\d) ?€ ?(?=\d\d\Z)")


def read_number(name: str, typed: str, lang: Language, *, is_measure: bool = False) -> Decimal:
    """Another language's marks are taken too, wherever they can be read in only one way.

    A measure, such as a quantity or a unit price, often has three decimals.
    """
    signed = _SIGNED.fullmatch(_SIGN_FOR_A_COMMA.sub(",", " ".join(fold(typed).split())))
    match = signed and _FIGURE.fullmatch(signed["figure"])
    if not (signed and match and (match["units"] or match["decimals"])):
        raise LiasseError("bad-request.amount", name=name)
    units, decimals = match["units"], match["decimals"] or ""
    if either := _THOUSANDS_OR_DECIMALS.fullmatch(match[0]):
        whole, rest = match[0].split(either[1])
        if either[1] == _DECIMAL_MARKS[lang] or (either[1] == "." and is_measure):
            units, decimals = whole, rest
        elif either[1] == ".":  # Some part thousands with it, and a keypad has no other mark.
            raise LiasseError("bad-request.ambiguous", name=name, whole=whole, rest=rest)
    size = Decimal(f"{re.sub('[^0-9]', '', units) or 0}.{decimals or 0}")
    is_negative = signed["open"] or signed["after"] or "-" in signed[0]
    return -size if is_negative else size
