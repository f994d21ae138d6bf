"""The machine-readable zones of passports and identity cards (ICAO 9303, and France's old card).

OCR miscounts long runs of `<`, so each line is read from its start, and its length is not trusted.
It also takes the I of a leading ID for a 1.
"""

import re
from collections.abc import Iterator
from datetime import date
from itertools import cycle

from liasse import clock
from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.repair import as_letters, verify_digits
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript
from liasse.models.entities import Validity

_LINE = LazyPattern(r"^[A-Za-z\d<«| \t]{15,70}$", re.MULTILINE)
_CELL = LazyPattern(r"(?<![^\t\n])(?=[^\t\n]*[<«]|\w{25})[A-Za-z\d<«| ]{15,70}(?![^\t\n])")
_DATE = r"[\dOISB]{7}"
_BIRTH = r"[\dOISB<]{6}[\dOISB]"  # Fillers stand for what is unknown.
_HOLDER = rf"(?P<birth>{_BIRTH})(?P<sex>[MFX<])(?P<expiry>{_DATE})"
_NUMBER = r"(?P<number>[A-Z\d<]{9}[\dOISB])"
_LAYOUTS = [
    LazyPattern(pattern)
    for pattern in (
        r"[I1]D(?P<issuer>FRA)(?P<surname>[A-Z0158<]{2,25})\S*\n(?P<number>[A-Z\d]{12}[\dOISB])"
        rf"(?P<given>[A-Z0158<]{{10,16}})(?P<birth>{_DATE})(?P<sex>[MF])\S*",
        # A number of more than nine characters goes on after a filler.
        r"(?:[ACI]\S|1D)(?P<issuer>\S{3})"
        r"(?P<number>[A-Z\d<]{9}[\dOISB]|[A-Z\d]{9}<[A-Z\d]{2,14}(?=<))"
        rf"\S*\n{_HOLDER}(?P<nationality>\S{{3}})\S*"
        r"(?:\n(?P<names>\S*<<\S*))?",
        r"(?:[ACIPV]\S(?P<issuer>\S{3})(?P<names>\S*<\S*)\n)?"
        rf"{_NUMBER}(?P<nationality>[A-Z0158<]{{3}}){_HOLDER}\S*",
    )
]
_SEVERITY: list[Validity] = ["valid", "repaired", "invalid"]


def find_mrz(transcript: Transcript) -> Iterator[Entity]:
    if not re.search("<<|«<|<«", transcript.text):
        return
    yield from _zones_among(list(_LINE.finditer(transcript.text)))
    # The other side of the card may be copied beside it, on the same rows.
    yield from _zones_among(list(_CELL.finditer(transcript.text)))


def _zones_among(lines: list[re.Match[str]]) -> Iterator[Entity]:
    compact = [
        "".join(line[0].upper().replace("«", "<<").replace("|", "I").split()) for line in lines
    ]
    for index, line in enumerate(lines):
        block = "\n".join(compact[index : index + 3])
        for layout in _LAYOUTS:
            if (match := layout.match(block)) and "<" in match[0]:
                yield _zone(match, line.start(), lines[index + match[0].count("\n")].end())
                break


def _passes(field: str) -> bool:
    values = (0 if character == "<" else int(character, 36) for character in field[:-1])
    return str(sum(map(int.__mul__, values, cycle((7, 3, 1)))) % 10) == field[-1]


def _composite_fails(zone: str) -> bool:
    """The last digit checks the others together. Only lines of their full length can tell."""
    lines = zone.split("\n")
    lengths = [len(line) for line in lines]
    if lengths[:2] == [30, 30]:
        field = lines[0][5:] + lines[1][:7] + lines[1][8:15] + lines[1][18:]
    elif zone.startswith("DFRA", 1) and lengths == [36, 36]:
        # This one covers the names, in which OCR takes O for 0.
        first, second = lines
        names = as_letters(first[:30]), as_letters(second[13:27])
        field = names[0] + first[30:] + second[:13] + names[1] + second[27:]
    elif lengths[-1] in {36, 44} and not zone.startswith("V"):  # A visa has none.
        field = lines[-1][:10] + lines[-1][13:20] + lines[-1][21:]
    else:
        return False
    return field[-1].isdigit() and not _passes(field)


def _zone(match: re.Match[str], start: int, end: int) -> Entity:
    parts: dict[str, str | None] = match.groupdict()
    written = re.sub(r"(?<=^\w{9})<(?=\w\w)", "", parts["number"] or "")
    number, check = verify_digits(written, "c" * (len(written) - 1) + "n", _passes)
    checks, details = [check], {}
    for name in ("birth", "expiry"):
        if field := parts.get(name):
            digits, check = verify_digits(
                field, "n" * 7, lambda each: each.replace("<", "").isdigit() and _passes(each)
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
    if worst == "valid" and _composite_fails(match[0]):
        worst = "invalid"
    return Entity("mrz", start, end, number[:-1].replace("<", ""), worst, details)


def _date(digits: str, is_past: bool) -> str | None:
    if "<" in digits:
        return None
    year = 2000 + int(digits[:2])
    latest = clock.today().year + (0 if is_past else 30)
    try:
        return date(year - 100 * (year > latest), int(digits[2:4]), int(digits[4:6])).isoformat()
    except ValueError:
        return None
