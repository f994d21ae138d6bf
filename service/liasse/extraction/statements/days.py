"""Dates as statements print them, often with no year."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from liasse.extraction import vocabulary
from liasse.extraction.patterns import LazyPattern

_MONTHS = vocabulary.table("months")
_MONTH = rf"(?:{vocabulary.any_of('months')})(?![a-z])\.?"
_DAY, _TH = r"[0-3]?\d", r"(?:er|st|nd|rd|th)?"
_END = r"(?!\d|[.,]\d\d\b(?![./])|:\d)"
_DATE = LazyPattern(
    r"(?<![\w/])(?<!\d[.,])(?:"
    r"(?P<y1>20\d\d)[./-](?P<m1>\d\d)[./-](?P<d1>\d\d)"
    rf"|(?P<d2>{_DAY})(?P<mark>[./-])(?P<m2>{_DAY})"
    rf"(?:(?P=mark)(?P<y2>(?: ?20)?\d\d)|\.)?{_END}"
    rf"|(?P<d3>{_DAY}){_TH}\.?[ /-]?(?P<m3>{_MONTH})"
    rf"(?:,?[ /-]?(?P<y3>20\d\d|[12]\d(?! ?[a-z]{{3,4}}\b\.?(?:$| \d))){_END})?"
    rf"|(?P<m4>{_MONTH})[ -]?(?P<d4>{_DAY}){_TH}{_END}(?:,? ?(?P<y4>20\d\d){_END})?"
    r")"
)
_MISREAD = str.maketrans("oil, ", "011..")


class PrintedDay(NamedTuple):
    start: int
    end: int
    day: int
    month: int
    year: int | None
    may_be_swapped: bool
    """It is in figures, so the day may be the month."""

    def on(self, latest: date | None, *, month_first: bool) -> date | None:
        """With no year of its own, it is in the twelve months up to `latest`."""
        is_swapped = self.may_be_swapped and month_first
        month, day = (self.day, self.month) if is_swapped else (self.month, self.day)
        years = [latest.year, latest.year - 1] if latest else []
        for year in [self.year] if self.year else years:
            with suppress(ValueError):
                found = date(year, month, day)
                if self.year or (latest and found <= latest):
                    return found
        return None


def day_at(folded: str, start: int, end: int) -> PrintedDay | None:
    match = _DATE.match(folded, start, end)
    return _printed(match) if match else None


def whole_day(folded: str, start: int, end: int) -> PrintedDay | None:
    """A cell of the first column, be it spaced as `02 11` or misread as `O2,11`."""
    text = folded[start:end].translate(_MISREAD)
    if len(text) > len("31.12.2025"):
        return None
    day = day_at(text, 0, len(text))
    return day._replace(start=start, end=end) if day and day.end == len(text) else None


def days_in(folded: str, start: int, end: int) -> Iterator[PrintedDay]:
    return filter(None, map(_printed, _DATE.finditer(folded, start, end)))


def _printed(match: re.Match[str]) -> PrintedDay | None:
    form = next(each for each in "1234" if match[f"d{each}"])
    day, month, year = (match[f"{part}{form}"] for part in "dmy")
    numbers = int(day), int(_MONTHS.get(month.rstrip("."), month))
    may_be_swapped = match["mark"] in {"/", "-"}
    if (
        not all(numbers)
        or max(numbers) > 31
        or (min(numbers) if may_be_swapped else numbers[1]) > 12
    ):
        return None
    if match["mark"] == "." and not year and len(day + month) < 4:
        return None
    full_year = 2000 + int(year) % 100 if year else None
    return PrintedDay(*match.span(), *numbers, full_year, may_be_swapped)


def is_month_first(days: Sequence[PrintedDay], *, by_habit: bool) -> bool:
    """By the dates that can be read one way only, else by the way that keeps them together."""
    open_ones = [each for each in days if each.may_be_swapped]
    votes = sum((each.month > 12) - (each.day > 12) for each in open_ones)
    if votes or not open_ones:
        return votes > 0
    firsts, seconds = (len({each[part] for each in open_ones}) for part in (2, 3))
    return firsts < seconds if abs(firsts - seconds) > 1 else by_habit
