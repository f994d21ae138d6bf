"""Sums of money, however their thousands and decimals are marked."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from liasse.extraction import vocabulary
from liasse.extraction.entities.number_scan import at_numbers
from liasse.extraction.patterns import LazyPattern

_CURRENCIES = vocabulary.table("currencies")
_SIGN = rf"{vocabulary.any_of('currencies')}|s?fr\.|sfr|frs\.?"
_NUMBER = LazyPattern(
    r"(?<!\d)(?<!\d[.,'/])"
    r"(?P<units>[1-9]\d{0,2}(?P<mark>[ .,'])\d{3}(?:(?P=mark)\d{3}){0,3}(?!\d)"
    r"|[1-9]\d?(?:,\d\d){1,3},\d{3}|\d{1,12}|(?<![\w.])(?=\.\d\d))"
    r"(?:(?P<point>[.,])(?P<decimals>\d{1,4}|--?))?(?![.,/]?\d| ?%)"
)
_BEFORE = LazyPattern(
    rf"(?P<minus>(?<!\w)-|(?:(?<=\t)|(?<=: ))- )?"
    rf"(?:(?<![a-z])(?P<sign>{_SIGN})[ \t]?(?P<inner>- ?)?)?\Z"
)
_AFTER = LazyPattern(rf"†*[ \n]?(?P<sign>{_SIGN})(?:(?<=€)(?P<cents>\d\d)\b|(?![a-z]))")
# In a sentence, a line may end between the thousands of a sum.
_BROKEN_NUMBER = LazyPattern(r"\n(?<=\d\n)(?=\d{3}(?: \d{3}){0,2}(?:[.,]\d\d(?!\d)| ?(?:€|eur)))")
# OCR may part the cents from a sum that ends its line, alone in its cell or after a label.
_LOOSE_CENTS = LazyPattern(r"([ .,](?:(?<=\d )[.,]|(?<=\d[.,]) ))(\d\d)(?=\n|\Z)")
_HAS_LOOSE_CENTS = LazyPattern(r"\n(?<=\d(?: [.,]|[.,] )\d\d\n)")  # Twenty times as quick.
_START_OF_A_SUM = LazyPattern(r"[^\t]*(?:\b([a-z]+)\W? |[(:€] ?)[1-9]\d{0,2}(?: \d{3}){0,2}\Z")
_NUMBERED = frozenset({"article", "lot", "page", "n", "no", "numero", "ref", "bp", "cedex"})
_SHORTEST_FULL_LINE = 25
_CREDIT = LazyPattern(r"[ \t]?cr\.?(?:[\t\n]|\Z)| (?:in )?credit(?:\n|\Z)")
# "Fr." is also Friday, before a time, and the former French franc, whose cents took a comma.
_FRANCS = LazyPattern(
    r"(?:s(?<![\w.-].)(?<!- .)fr\.?|f(?<![\w.-].)(?<!- .)r(?:\.|s\.?))"
    r"(?=[ \t]?-?(?!0\d)\d[\d' ]*\.(?:\d\d(?!\d| ?(?:[.-] ?\d|uhr|bis|h\b))|-))"
)
_CLOSING = LazyPattern(rf"[)-](?: ?(?:{_SIGN})| [a-z\d])?(?:[\t\n]|\Z)")
# Signs start with most letters, so it is quicker to look for what stands before one.
_BEFORE_A_SIGN = LazyPattern(rf"[^a-z](?=({vocabulary.whole_words('currencies')}))")
_LAST_LETTERS = frozenset(sign[-1] for sign in _CURRENCIES) | {"-", ".", "r"}
_NOT_A_DIGIT = LazyPattern(r"[^0-9]")
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD")


class Figure(NamedTuple):
    start: int
    end: int
    value: Decimal
    currency: str | None
    is_whole: bool = False
    """With neither currency nor cents: it is money only if its label says so."""


def currency_signs(
    folded: str, country: str | None, language: str | None = None
) -> list[tuple[int, int, str]]:
    """Each sign or code in the text, with its currency."""
    foreign = vocabulary.foreign_homographs(language, "currencies")
    found, reached = [], 0
    for match in _BEFORE_A_SIGN.finditer(f" {folded}"):
        start, sign = match.start(), match[1]
        if start >= reached:
            reached = start + len(sign)
            found += [] if sign in foreign else [(start, reached, _CURRENCIES[sign])]
    found = sorted(found + [(*match.span(), "CHF") for match in _FRANCS.finditer(folded)])
    named = (code for *_, code in found if code in _DOLLARS)
    dollar = next(named, None) or next((d for d in _DOLLARS if d[:2] == country), "USD")
    return [(start, end, dollar if code == "dollar" else code) for start, end, code in found]


def find_figures(folded: str, signs: list[tuple[int, int, str]]) -> Iterator[Figure]:
    folded = _BROKEN_NUMBER.sub(_mended, folded)
    if _HAS_LOOSE_CENTS.search(f"{folded}\n"):
        folded = _LOOSE_CENTS.sub(_with_its_cents, folded)
    codes = {start: code for start, _, code in signs}
    matches = list(at_numbers(_NUMBER, folded, signs="."))
    points = [match["point"] for match in matches if len(match["decimals"] or "") == 2]
    usual_point = max(",.", key=points.count) if points else None
    reached = 0
    for match in matches:
        if (
            match.start() < reached
            or (figure := _figure(match, codes, usual_point, reached)) is None
        ):
            continue
        reached = figure.end
        yield figure


def _mended(line_break: re.Match[str]) -> str:
    folded, end = line_break.string, line_break.start()
    line = folded[folded.rfind("\n", 0, end) + 1 : end]
    start = _START_OF_A_SUM.match(line) if len(line) >= _SHORTEST_FULL_LINE else None
    return " " if start and start[1] not in _NUMBERED else "\n"


def _with_its_cents(match: re.Match[str]) -> str:
    lead = match.string[max(0, match.start() - 10) : match.start()]
    is_alone = re.search(r"(?:\t|: )[$€£]?\d+\Z", lead)
    return f"{match[1].strip()}{match[2]} " if is_alone else match[0]


def _value(match: re.Match[str], usual_point: str | None) -> Decimal:
    units, decimals = match["units"], (match["decimals"] or "").strip("-")
    if not match["point"] and usual_point and units.count(usual_point) == 1:
        units, decimals = units.split(usual_point)  # 1,859 € a litre.
    return Decimal(f"{_NOT_A_DIGIT.sub('', units) or 0}.{decimals or 0}")


def _figure(
    match: re.Match[str], codes: dict[int, str], usual_point: str | None, reached: int
) -> Figure | None:
    folded, (start, end) = match.string, match.span()
    before = after = None
    if _LAST_LETTERS.intersection(folded[max(0, start - 2) : start]):
        before = _BEFORE.search(folded, max(reached, start - 20), start)
    if end in codes or end + 1 in codes or folded.startswith("†", end):
        after = _AFTER.match(folded, end)
    currency = codes.get(before.start("sign")) if before and before["sign"] else None
    # In "2 $5.00", the sign is the next number's.
    if after and (
        currency
        or re.match(r"\d" if match["point"] else r" ?\d", folded[after.end() : after.end() + 2])
    ):
        after = None
    if not currency and not after and (folded[start - 1 : start].isalpha() or start == end):
        return None
    value = _value(match, usual_point if currency or after else None)
    if after:
        currency, end = codes.get(after.start("sign")), after.end()
        value += Decimal(after["cents"] or 0) / 100
    start = before.start() if before and (currency or not before["sign"]) else start
    if (before and (before["minus"] or before["inner"])) or _is_booked_out(folded, start, end):
        value = -value
    is_whole = not currency and len(match["decimals"] or "") != 2
    return Figure(start, end, value, currency, is_whole)


def _is_booked_out(folded: str, start: int, end: int) -> bool:
    """Accountants write 96.00 CR for a negative sum, or (96.00) or 96,00- alone in its cell."""
    if _CREDIT.match(folded, end):
        return True
    closing = _CLOSING.match(folded, end)
    opening = {")": "\t(", "-": "\t"}[closing[0][0]] if closing else None
    return opening is not None and folded.endswith(opening, 0, start)
