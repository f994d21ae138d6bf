"""Dates and amounts as each language writes them."""

import re

from stdnum import iban

from liasse.locales import Language


def date_text(iso: str, lang: Language) -> str:
    return "/".join(reversed(iso.split("-"))) if lang == "fr" else iso


def amount_text(decimal: str, lang: Language) -> str:
    if lang != "fr":
        return decimal
    return re.sub(r"(?<=\d)(?=(\d{3})+\.)", "\xa0", decimal).replace(".", ",")


def value_text(text: str, lang: Language) -> str:
    """Of any kind, which its shape tells."""
    if iban.is_valid(text):
        return iban.format(text)
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date_text(text, lang)
    return amount_text(text, lang) if re.fullmatch(r"-?\d+\.\d\d", text) else text
