"""A value as a person types it, put in the form that results use."""

import re

from stdnum import iban

from liasse.errors import bad_request
from liasse.extraction import vocabulary
from liasse.extraction.entities import amounts
from liasse.extraction.entities.dates import find_dates
from liasse.extraction.fields.field import DOCUMENT_TYPES, FIELD_NAMES
from liasse.extraction.folding import fold

_LONGEST_TEXT = 300


def normalised(name: str, typed: str) -> str:
    """An empty value stays empty: it says that the document has none."""
    if name not in {*FIELD_NAMES, "documentType"}:
        raise bad_request(f"Correct one of: {', '.join(FIELD_NAMES)}, documentType.")
    typed = " ".join(typed.split())
    if len(typed) > _LONGEST_TEXT:
        raise bad_request(f"{name} takes at most {_LONGEST_TEXT} characters.")
    value, wanted = _parsed(name, typed)
    if not value and (typed or name == "documentType"):
        raise bad_request(f"{name} must be {wanted}.")
    return value or ""


def _parsed(name: str, typed: str) -> tuple[str | None, str]:
    folded = fold(typed)
    match name:
        case "date" | "dueDate":
            found = find_dates(folded, month_first=False, habit_is_sure=True).entities
            whole = (each.value for each in found if each.end - each.start == len(folded))
            return next(whole, None), "a date, such as 2026-03-31 or 31/03/2026"
        case "net" | "tax" | "total":
            return _amount(folded), "an amount, such as 1234.56 or 1 234,56"
        case "currency":
            code = (
                vocabulary.table("currencies").get(folded, typed).replace("dollar", "usd").upper()
            )
            return code if re.fullmatch("[A-Z]{3}", code) else None, "a code such as EUR"
        case "iban":
            return iban.compact(typed) if iban.is_valid(
                typed
            ) else None, "an IBAN whose check digits hold"
        case "documentType":
            return (
                typed if typed in DOCUMENT_TYPES else None,
                f"one of: {', '.join(DOCUMENT_TYPES)}",
            )
    return typed, "text"


def _amount(folded: str) -> str | None:
    figures = amounts.find_figures(folded, amounts.currency_signs(folded, None))
    whole = (each.value for each in figures if each.end - each.start == len(folded))
    return next(map(amounts.format_amount, whole), None)
