"""A value as a person types it, put in the form that results use."""

import re
from collections.abc import Callable

from stdnum import iban

from liasse.errors import LiasseError
from liasse.extraction import vocabulary
from liasse.extraction.entities import amounts
from liasse.extraction.entities.accounts import is_iban
from liasse.extraction.entities.dates import find_dates
from liasse.extraction.folding import fold
from liasse.extraction.papers import FIELDS, PAPER_TYPES
from liasse.models.fields import DOCUMENT_TYPE, ValueType, format_amount

_LONGEST_TEXT = 300


def parse_value(name: str, typed: str) -> str:
    """Of a field, or of the type. An empty field stays empty: it says that there is none."""
    typed = " ".join(typed.split())
    if name == DOCUMENT_TYPE:
        if typed not in PAPER_TYPES:
            raise LiasseError("bad-request.choice", name=name, choices=", ".join(PAPER_TYPES))
        return typed
    if len(typed) > _LONGEST_TEXT:
        raise LiasseError("bad-request.long-value", name=name, limit=_LONGEST_TEXT)
    value = _PARSERS[FIELDS[name]](typed)
    if typed and not value:
        raise LiasseError(f"bad-request.{FIELDS[name]}", name=name)
    return value or ""


def _date(typed: str) -> str | None:
    dates = find_dates(fold(typed), month_first=False, habit_is_sure=True).entities
    return next((each.value for each in dates if each.end - each.start == len(typed)), None)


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
    "date": _date,
    "amount": _amount,
    "currency": _currency,
    "iban": _iban,
}
