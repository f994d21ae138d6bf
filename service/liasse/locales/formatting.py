"""Dates and amounts as each language writes them."""

import re

from liasse.locales import Language


def date_text(iso: str, lang: Language) -> str:
    return "/".join(reversed(iso.split("-"))) if lang == "fr" else iso


def amount_text(decimal: str, lang: Language) -> str:
    if lang != "fr":
        return decimal
    return re.sub(r"(?<=\d)(?=(\d{3})+\.)", "\xa0", decimal).replace(".", ",")
