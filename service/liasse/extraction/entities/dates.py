"""Dates in figures and in words, and which of day and month a document writes first."""

import re
from collections.abc import Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from liasse import clock
from liasse.extraction import vocabulary
from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.number_scan import at_numbers
from liasse.extraction.entities.spelled import NUMBER_WORD, spelled_number
from liasse.extraction.patterns import LazyPattern

_MONTHS = vocabulary.table("months")
_GAP = r"(?:[ \n]|[ ]?[./-][ \n]?)"
_YEAR = r"(?:1[5-9]|20)\d\d"
_DAY = r"(?P<day>[0-3]?\d|[il](?=er))(?: ?(?:er|st|nd|rd|th|°))?"
_SPELLED = rf"{NUMBER_WORD}(?:[\s-]{NUMBER_WORD}){{0,6}}"

_MONTH_NAME = LazyPattern(vocabulary.whole_words("months"))
_DAY_BEFORE = LazyPattern(rf"(?<![\w,.]){_DAY}(?: day)?(?: of)?{_GAP}?\Z")
_SPELLED_DAY_BEFORE = LazyPattern(rf"\b(?P<day>{_SPELLED})[ \n]\Z")
_YEAR_AFTER = LazyPattern(
    rf"\.?,?{_GAP}?(?:(?P<year>{_YEAR}|'?\d\d(?! ?[h:%€]))(?!\w|[.,]\d)|(?P<spelled>{_SPELLED}))"
)
_YEAR_BEFORE = LazyPattern(rf"l'an\s(?P<spelled>{_SPELLED})[,.\s]{{1,4}}(?:et\s)?le\s\Z")
_DAY_AND_YEAR_AFTER = LazyPattern(
    rf"{_GAP}{_DAY}(?:, ?|[ \n/-])(?P<year>{_YEAR}|(?<=, )\d\d(?= \d\d?:))(?!\d)"
)
_YEAR_FIRST = LazyPattern(rf"(?<![\w/.-])({_YEAR})([./-])(\d\d?)\2(\d\d?)(?!\d|\2\d)")
_IN_FIGURES = LazyPattern(
    rf"(?<!\d)(?<!\d[./])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?({_YEAR}(?=\d\d:|\D|\Z)|\d\d(?!\d))(?!\2\d)"
)
_BEFORE_TIME = LazyPattern(r"\d[/-](?:\d\d){1,2} \Z")
# Digits that are a date only after certain words.
_COMPACT = LazyPattern(rf"(?P<year>{_YEAR})(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)")
_BEFORE_COMPACT = LazyPattern(r"(?:date|datum|echeance)[ :\t]{1,5}\Z")
_SPACED = LazyPattern(rf"(?P<day>[0-3]\d) (?P<month>[01]\d) (?P<year>{_YEAR})(?! ?\d)")
_BEFORE_SPACED = LazyPattern(r"(?:(?:le|date|au)[ :]{1,5}|[\t\n])\Z")
_LABEL_REACH = 13
_ON_A_CARD = LazyPattern(rf"(?<![\d<])([0-3]\d)[ .,]{{0,2}}([01]\d)[ .,]{{0,2}}({_YEAR})(?![\w<])")
_IN_TWO_LANGUAGES = LazyPattern(r"\b([0-3]\d) ?([a-z]{3,4}) ?/ ?([a-z]{3,4}) ?(\d\d(?:\d\d)?)\b")
# In a justified line, OCR takes wide spaces for the gaps between cells.
_JUSTIFIED = LazyPattern(rf"le[ \t]\d\d?(?:er)?\s[a-z]{{3,9}}\s{_YEAR}")
_BIRTH = LazyPattern(
    r"\b(?:ne\(?e?\)?s?(?: a [^\d]{2,40}(?:\(\d+\))?,?)? le"
    r"|naissance|born|birth|d\.?o\.?b|geb(?:oren|urtsdatum)?)"
    r"\b[^\d]{0,25}\Z"
)
_BIRTH_REACH = 80


class Dates(Struct, frozen=True):
    entities: list[Entity]
    guessed: list[Entity]
    """Those that could as well be read the other way round."""


def find_dates(
    folded: str, *, month_first: bool, habit_is_sure: bool, known: frozenset[str] = frozenset()
) -> Dates:
    """The writer's habit counts only where the dates themselves, and `known` ones, do not tell."""
    plain = [*_with_month_names(folded), *_year_first(folded)]
    known |= {entity.value for entity in plain}
    readings = list(_in_figures(folded))
    votes = [0, 0]
    for _, both in readings:
        possible = [each for each in both if each in known] or [each for each in both if each]
        if len(possible) == 1:
            votes[both.index(possible[0])] += 1
    order = int(month_first if votes[0] == votes[1] else votes[1] > votes[0])
    is_sure = not all(votes) and (any(votes) or habit_is_sure)
    guessed = []
    for span, both in readings:
        plain.append(entity := Entity("date", *span, both[order] or both[1 - order] or ""))
        if not is_sure and all(both) and both[0] != both[1]:
            guessed.append(entity)
    return Dates([_with_birth_century(folded, each) for each in plain], guessed)


def find_card_dates(folded: str) -> Iterator[Entity]:
    """As identity papers print them, "31 01 2030" or "31 JAN/JAN 30": elsewhere, mere numbers."""
    for match in _ON_A_CARD.finditer(folded):
        if value := _iso(int(match[3]), int(match[2]), int(match[1])):
            yield Entity("date", *match.span(), value)
    for match in _IN_TWO_LANGUAGES.finditer(folded):
        month = _MONTHS.get(match[2]) or _MONTHS.get(match[3])
        if month and (value := _iso(int(match[4]), int(month), int(match[1]))):
            yield Entity("date", *match.span(), value)


def _with_birth_century(folded: str, found: Entity) -> Entity:
    """Nobody is born in the future."""
    year, before = int(found.value[:4]), max(0, found.start - _BIRTH_REACH)
    is_short = str(year) not in folded[found.start : found.end] and folded[found.end - 1].isdigit()
    if (
        is_short
        and found.value > clock.today().isoformat()
        and _BIRTH.search(folded, before, found.start)
    ):
        return replace(found, value=f"{year - 100}{found.value[4:]}")
    return found


def _iso(year: int, month: int, day: int) -> str | None:
    if year < 100:
        year += 2000 if year < 50 else 1900
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None


def _number(written: str) -> int:
    if written.lstrip("'").isdecimal():
        return int(written.lstrip("'"))
    return spelled_number(written) or 1  # What is left is "Ier", as OCR reads "1er".


def _with_month_names(folded: str) -> Iterator[Entity]:
    folded = _JUSTIFIED.sub(lambda date: date[0].replace("\t", " "), folded)
    for month in _MONTH_NAME.finditer(folded):
        if found := _around_month(folded, *month.span()):
            start, end, year, day = found
            if value := _iso(year, int(_MONTHS[month[0]]), day):
                yield Entity("date", start, end, value)


def _around_month(folded: str, start: int, end: int) -> tuple[int, int, int, int] | None:
    """The date's start and end, its year and its day."""
    if after := _DAY_AND_YEAR_AFTER.match(folded, end):
        return start, after.end(), int(after["year"]), _number(after["day"])
    day = _DAY_BEFORE.search(folded, max(0, start - 16), start)
    day = day or _SPELLED_DAY_BEFORE.search(folded, max(0, start - 20), start)
    if not day:
        return None
    if year := _YEAR_AFTER.match(folded, end):
        number = _number(year["year"] or year["spelled"])
        if year["year"] or number > 1500:
            return day.start(), year.end(), number, _number(day["day"])
    if year := _YEAR_BEFORE.search(folded, max(0, day.start() - 70), day.start()):
        return year.start(), end, _number(year["spelled"]), _number(day["day"])
    return None


def _year_first(folded: str) -> Iterator[Entity]:
    for match in at_numbers(_YEAR_FIRST, folded):
        if value := _iso(int(match[1]), int(match[3]), int(match[4])):
            yield Entity("date", *match.span(), value)
    for pattern, label in ((_COMPACT, _BEFORE_COMPACT), (_SPACED, _BEFORE_SPACED)):
        for match in at_numbers(pattern, folded):
            value = _iso(*map(int, match.group("year", "month", "day")))
            if value and label.search(folded, max(0, match.start() - _LABEL_REACH), match.start()):
                yield Entity("date", *match.span(), value)


def _in_figures(folded: str) -> Iterator[tuple[tuple[int, int], list[str | None]]]:
    """Each with its reading as day and month, then as month and day."""
    for match in at_numbers(_IN_FIGURES, folded):
        one, mark, other, year = match.groups()
        is_like_a_time = mark == "." and len(year) == 2
        if is_like_a_time and _BEFORE_TIME.search(folded, max(0, match.start() - 8), match.start()):
            continue
        in_reference = re.fullmatch(
            r"\w-|[a-z]/|.?[a-z]", folded[max(0, match.start() - 2) : match.start()]
        )
        if len(year) == 2 and (in_reference or (mark != "/" and len(one + other) < 4)):
            continue  # Like version 1.2.10.
        both = [_iso(int(year), int(other), int(one)), _iso(int(year), int(one), int(other))]
        if mark == "." and both[0]:  # Those who put the month first do not use full stops.
            both[1] = both[0]
        if any(both):
            yield match.span(), both
