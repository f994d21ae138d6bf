"""Dates, amounts, e-mail addresses and IBANs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from stdnum import iban

from liasse.understanding.transcript import Transcript

Found = tuple[str, re.Match[str], dict[str, Any]]

_MONTH_NAMES = """
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    january february march april may june july august september october november december
"""
_MONTHS = {name: index % 12 + 1 for index, name in enumerate(_MONTH_NAMES.split())}
_DATE = re.compile(r"\b(\d{1,2})(?:er)?[ /.-](\d{1,2}|[^\W\d]{3,9})[ /.-](\d{4})\b")
_AMOUNT = re.compile(r"\b(\d{1,3}(?:[ .,]?\d{3}){0,4})[.,](\d\d) ?(€|EUR)")
_EMAIL = re.compile(r"\b[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,5}[a-zA-Z]{2,24}\b")
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b")


def _found(text: str) -> Iterator[Found]:
    for match in _DATE.finditer(text):
        with suppress(ValueError):
            month = _MONTHS.get(match[2].lower()) or int(match[2])
            yield "date", match, {"value": date(int(match[3]), month, int(match[1])).isoformat()}
    for match in _AMOUNT.finditer(text):
        units = re.sub(r"\D", "", match[1])
        yield "amount", match, {"value": f"{units}.{match[2]}", "currency": "EUR"}
    for match in _EMAIL.finditer(text):
        yield "email", match, {"value": match[0].lower()}
    for match in _IBAN.finditer(text):
        if iban.is_valid(match[0]):
            yield "iban", match, {"value": iban.compact(match[0]), "check": "valid"}


def find_entities(transcript: Transcript) -> list[dict[str, Any]]:
    entities = []
    for kind, match, details in sorted(_found(transcript.text), key=lambda f: f[1].start()):
        page, box = transcript.locate(*match.span())
        place = {"page": page, "start": match.start(), "end": match.end(), "box": box}
        entities.append({"type": kind, "text": match[0], "check": None, **details, **place})
    return entities
