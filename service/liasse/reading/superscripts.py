"""Small raised digits: the cents of a price, or a footnote's mark. Neither is a plain digit."""

import re

_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE, _LOWER = str.maketrans("0123456789", _DIGITS), str.maketrans(_DIGITS, "0123456789")
_CURRENCY = r"[€$£]|EUR|CHF|USD|GBP"
_PRICE = re.compile(
    rf"(?P<before>(?:{_CURRENCY})\s?)?(?<![\d.,/-])(?P<units>\d{{1,9}}(?:[.,']\d{{3}}){{0,3}})"
    rf"(?P<point>[.,€])?(?P<gap> ?)(?P<cents>[{_DIGITS}]{{2}})(?![{_DIGITS}])"
    rf"(?=\s?(?P<after>{_CURRENCY})?)"
)
_YEAR_OR_POWER = re.compile(r"(19|20)\d\d|10")


def raised(text: str) -> str:
    return text.translate(_RAISE)


def is_raised(character: str) -> bool:
    return character in _DIGITS


def without_stray_marks(word: str) -> str:
    """Between two plain digits, a small one is only badly set."""
    return re.sub(rf"(?<=\d)[{_DIGITS}]+(?=\d)", lambda found: found[0].translate(_LOWER), word)


def with_cents(text: str) -> str:
    """947⁰⁴ € as 947,04 €. The text keeps its number of spaces."""
    return _PRICE.sub(_price, text) if re.search(f"[{_DIGITS}]{{2}}", text) else text


def _price(found: re.Match[str]) -> str:
    before, units, point = found["before"] or "", found["units"], found["point"]
    currency = before.strip() or found["after"]
    if not currency and not point and _YEAR_OR_POWER.fullmatch(units):
        return found[0]
    takes_comma = "." in units or ("," not in units and currency in {None, "€", "EUR"})
    point = point or ("," if takes_comma else ".")
    return f"{before}{units}{point}{found['cents'].translate(_LOWER)}{found['gap']}"
