"""The machine-readable zones of passports and identity cards (ICAO 9303, and France's old card).

OCR miscounts long runs of `<`, so each line is read from its start, and its length is not trusted.
"""

import re
from collections.abc import Iterator
from datetime import date
from itertools import cycle

from liasse import clock
from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.repair import as_letters, verify_digits
from liasse.extraction.transcript import Transcript
from liasse.models.entities import Validity

_LINE = re.compile(r"^[A-Za-z\d<« \t]{15,70}$", re.MULTILINE)
_DATE = r"[\dOISB]{7}"
_HOLDER = rf"(?P<birth>{_DATE})(?P<sex>[MFX<])(?P<expiry>{_DATE})"
_NUMBER = r"(?P<number>[A-Z\d<]{9}[\dOISB])"
_LAYOUTS = [
    re.compile(pattern)
    for pattern in (
        r"IDFRA(?P<surname>[A-Z0158<]{2,25})\S*\n(?P<number>[A-Z\d]{12}[\dOISB])"
        rf"(?P<given>[A-Z0158<]{{10,16}})(?P<birth>{_DATE})(?P<sex>[MF])\S*",
        rf"[ACI]\S(?P<issuer>\S{{3}}){_NUMBER}\S*\n{_HOLDER}(?P<nationality>\S{{3}})\S*"
        r"(?:\n(?P<names>\S*<<\S*))?",
        r"(?:[ACIPV]\S(?P<issuer>\S{3})(?P<names>\S*<\S*)\n)?"
        rf"{_NUMBER}(?P<nationality>[A-Z0158<]{{3}}){_HOLDER}\S*",
    )
]
_SEVERITY: list[Validity] = ["valid", "repaired", "invalid"]


def find_mrz(transcript: Transcript) -> Iterator[Entity]:
    if not re.search("<<|«<|<«", transcript.text):
        return
    lines = list(_LINE.finditer(transcript.text))
    compact = ["".join(line[0].upper().replace("«", "<<").split()) for line in lines]
    for index, line in enumerate(lines):
        block = "\n".join(compact[index : index + 3])
        for layout in _LAYOUTS:
            if (match := layout.match(block)) and "<" in match[0]:
                yield _zone(
                    match.groupdict(), line.start(), lines[index + match[0].count("\n")].end()
                )
                break


def _passes(field: str) -> bool:
    values = (0 if character == "<" else int(character, 36) for character in field[:-1])
    return str(sum(map(int.__mul__, values, cycle((7, 3, 1)))) % 10) == field[-1]


def _zone(parts: dict[str, str | None], start: int, end: int) -> Entity:
    written = parts["number"] or ""
    number, check = verify_digits(written, "c" * (len(written) - 1) + "n", _passes)
    checks, details = [check], {}
    for name in ("birth", "expiry"):
        if field := parts.get(name):
            digits, check = verify_digits(
                field, "n" * 7, lambda each: each.isdigit() and _passes(each)
            )
            checks.append(check)
            details[f"{name}Date"] = None if check == "invalid" else _date(digits, name == "birth")
    surname, _, given = (parts.get("names") or "").partition("<<")
    named = {"surname": surname, "givenNames": parts.get("given") or given.partition("<<")[0]}
    named |= {
        key: parts.get(key) or named.get(key, "")
        for key in ("surname", "nationality", "issuer", "sex")
    }
    details |= {
        key: " ".join(as_letters(text).replace("<", " ").split()) or None
        for key, text in named.items()
    }
    worst = max(checks, key=_SEVERITY.index)
    return Entity("mrz", start, end, number[:-1].replace("<", ""), worst, details)


def _date(digits: str, is_past: bool) -> str | None:
    year = 2000 + int(digits[:2])
    latest = clock.today().year + (0 if is_past else 30)
    try:
        return date(year - 100 * (year > latest), int(digits[2:4]), int(digits[4:6])).isoformat()
    except ValueError:
        return None
