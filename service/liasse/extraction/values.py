"""A value as a person types it, put in the form that results use."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from decimal import Decimal

from stdnum import iban

from liasse import clock
from liasse.errors import LiasseError
from liasse.extraction import vocabulary
from liasse.extraction.entities import amounts
from liasse.extraction.entities.accounts import is_iban
from liasse.extraction.entities.dates import find_dates
from liasse.extraction.folding import fold
from liasse.extraction.papers import FIELDS, PAPER_TYPES
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.typed_numbers import read_number
from liasse.locales import Language
from liasse.models.fields import DOCUMENT_TYPE, ValueType, format_amount
from liasse.store.incoming import printable

_LONGEST_TEXT = 300
_LONGEST_DESCRIPTION = 2000
_HIGHEST_RATE = 100
_DAY_MONTH_YEAR = LazyPattern(r"(\d\d?)[ ./-]+(\d\d?)[ ./-]+(\d\d|\d{4})|(\d\d)(\d\d)(\d\d|\d{4})")
_YEARS = range(1500, 2100)
_CENTURY = 100
_NAME_COLUMNS = frozenset({"surname", "givenNames", "marriedName", "legalForm"})
# A section has letters, but in Alsace and Moselle. A former commune's prefix may come before it.
_PARCEL = LazyPattern(
    r"(?:section )?(?:\d{3} ?(?=0?[a-z]))?0?(?P<section>[a-z]{1,2}|[1-9]\d?(?=\D))"
    r"[ ,.-]*(?:(?:n[°º]|no|numero|parcelle)[ .]*)?0*(?P<number>[1-9]\d{0,3})"
)


def parse_value(name: str, typed: str, lang: Language | None = None) -> str:
    """Of a field, or of the type. An empty field stays empty: it says that there is none.

    With no language, an amount is read as it would be on a page.
    """
    typed = _one_line(name, typed, _LONGEST_TEXT)
    if name == DOCUMENT_TYPE:
        if typed not in PAPER_TYPES:
            raise LiasseError("bad-request.choice", name=name, choices=", ".join(PAPER_TYPES))
        return typed
    if typed and lang and FIELDS[name] == "amount":
        return format_amount(read_number(name, typed, lang))
    if FIELDS[name] == "date":
        return typed and _typed_date(name, typed, lang)
    value = _PARSERS[FIELDS[name]](typed)
    if typed and not value:
        raise LiasseError(f"bad-request.{FIELDS[name]}", name=name)
    return value or ""


def parse_cell(name: str, column: str, typed: str, lang: Language) -> str | None:
    """Of a row. `name` is what an error calls it."""
    if column in {"description", "label"} or not typed.strip():
        return _one_line(name, typed, _LONGEST_DESCRIPTION) or None
    if column in _NAME_COLUMNS:
        return _one_line(name, typed, _LONGEST_TEXT)
    if column == "birthDate":
        return _birth_date(name, _one_line(name, typed, _LONGEST_TEXT), lang)
    if column in {"date", "expiryDate"}:
        return _typed_date(name, _one_line(name, typed, _LONGEST_TEXT), lang)
    if column in {"rate", "taxRate"}:
        rate = read_number(name, typed.strip().removesuffix("%"), lang, is_measure=True)
        if not 0 <= rate <= _HIGHEST_RATE:
            raise LiasseError("bad-request.rate", name=name)
        return _plain(rate)
    number = read_number(name, typed, lang, is_measure=column in {"quantity", "unitPrice"})
    return _plain(number) if column == "quantity" else format_amount(number)


def parse_parcel(name: str, typed: str) -> str:
    """`section ab n° 0241` is `AB 241`."""
    match = _PARCEL.fullmatch(fold(_one_line(name, typed, _LONGEST_TEXT)))
    if not match:
        raise LiasseError("bad-request.parcel", name=name)
    return f"{match['section'].upper()} {match['number']}"


def _birth_date(name: str, typed: str, lang: Language) -> str:
    """A year of two figures is the latest that is past."""
    value, today = _typed_date(name, typed, lang), clock.today().isoformat()
    year = value[:4]
    if value > today and year not in typed:
        value = f"{int(year) - _CENTURY}{value[4:]}"
    if value > today:
        raise LiasseError("bad-request.birth-date", name=name)
    return value


def _one_line(name: str, typed: str, limit: int) -> str:
    line = printable(" ".join(typed.split()))
    if len(line) > limit:
        raise LiasseError("bad-request.long-value", name=name, limit=limit)
    return line


def _plain(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"


def _typed_date(name: str, typed: str, lang: Language | None) -> str:
    # In French a thirteenth month is a slip, and no American date.
    is_day_first = lang == "fr" and _DAY_MONTH_YEAR.fullmatch(typed)
    value = _keyed_date(typed) if is_day_first else _date(typed)
    if not value:
        raise LiasseError("bad-request.date", name=name)
    return value


def _date(typed: str) -> str | None:
    dates = find_dates(fold(typed), month_first=False, habit_is_sure=True).entities
    whole = (each.value for each in dates if each.end - each.start == len(typed))
    return next(whole, None) or _keyed_date(typed)


def _keyed_date(typed: str) -> str | None:
    """As bookkeepers key them, and no page prints them: 010826, 1 8 26, 20260801."""
    readings = []
    if match := _DAY_MONTH_YEAR.fullmatch(typed):
        day, month, year = filter(None, match.groups())
        century = "" if len(year) == 4 else "20" if year < "50" else "19"
        readings.append((century + year, month, day))
    if len(typed) == 8 and typed.isdecimal():
        readings.append((typed[:4], typed[4:6], typed[6:]))
    for year, month, day in readings:
        with suppress(ValueError):
            if int(year) in _YEARS:
                return date(int(year), int(month), int(day)).isoformat()
    return None


def _amount(typed: str) -> str | None:
    folded = fold(typed)
    figures = amounts.find_figures(folded, amounts.currency_signs(folded, None))
    whole = (each.value for each in figures if each.end - each.start == len(typed))
    return next(map(format_amount, whole), None)


def _currency(typed: str) -> str | None:
    code = vocabulary.table("currencies").get(fold(typed), typed).replace("dollar", "usd").upper()
    return code if re.fullmatch("[A-Z]{3}", code) else None


def _iban(typed: str) -> str | None:
    return iban.compact(typed) if is_iban(typed) else None


_PARSERS: dict[ValueType, Callable[[str], str | None]] = {
    "reference": str,
    "name": str,
    "amount": _amount,
    "currency": _currency,
    "iban": _iban,
}
