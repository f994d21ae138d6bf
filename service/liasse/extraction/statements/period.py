"""The days that a statement covers, which give its dates their year."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from liasse.extraction import vocabulary
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.statements.days import PrintedDay, days_in, is_month_first
from liasse.extraction.statements.table import Table
from liasse.extraction.statements.words import meanings_in

_UNTIL = LazyPattern(
    r"\s*(?:-|au|a|to|through|thru|until|bis(?: zum)?|t/m|tot(?: en met)?|al|→)[\s:]*"
)
_SINCE_A_DAY = LazyPattern(r"\b(?:du|from|vom) \d\d?(?:er|\.)? (?:au|to|bis) \Z")
_MONTH_OF_A_YEAR = LazyPattern(rf"({vocabulary.whole_words('months')})\.? (20\d\d)\b")
_LABEL_REACH = 30
_LONGEST_AHEAD = timedelta(62)


class Period(NamedTuple):
    first: PrintedDay | None
    last: PrintedDay


def periods_in(folded: str, start: int, end: int) -> Iterator[Period]:
    for first, last in pairwise([None, *days_in(folded, start, end)]):
        if last and last.year and first and _UNTIL.fullmatch(folded, first.end, last.start):
            yield Period(first, last)
        elif (
            last and last.year and _SINCE_A_DAY.search(folded, max(0, last.start - 16), last.start)
        ):
            yield Period(None, last)


class Calendar:
    def __init__(self, table: Table, *, month_first_by_habit: bool) -> None:
        self._table, self._folded = table, table.transcript.folded
        self._full = [each for each in days_in(self._folded, 0, len(self._folded)) if each.year]
        own = [table.rows[index].days[0][0] for index in table.lines.values()]
        self._month_first = table.transcript.language != "fr" and is_month_first(
            own + self._full, by_habit=month_first_by_habit
        )

    def date_of(self, day: PrintedDay | None) -> date | None:
        return day.on(self._latest, month_first=self._month_first) if day else None

    @cached_property
    def period(self) -> Period | None:
        """One in a transaction's label, or in the small print below, is something else's."""
        return next(periods_in(self._folded, 0, self._table.start), None)

    @cached_property
    def stated_days(self) -> list[PrintedDay]:
        """Those that are called the statement's."""
        leads = (
            (day, self._folded[max(0, day.start - _LABEL_REACH) : day.start]) for day in self._full
        )
        return [day for day, lead in leads if "statement-date" in meanings_in(lead)]

    @cached_property
    def _latest(self) -> date | None:
        """A line may be dated after the closing day, unless the period leaves no room for it."""
        if self._near is None:
            return None
        firsts = self._dates([self.period.first] if self.period and self.period.first else [])
        year_ends = (max(self._near, each + timedelta(364)) for each in firsts)
        return min([self._near + _LONGEST_AHEAD, *year_ends])

    @cached_property
    def _near(self) -> date | None:
        of_balances = [each.day for each in self._table.balances if each.day and each.day.year]
        for days in ([self.period.last] if self.period else [], of_balances, self.stated_days):
            if dates := self._dates(days):
                return max(dates)
        # The commonest month: small print has dates of its own.
        months = Counter(each.replace(day=28) for each in self._dates(self._full))
        for match in _MONTH_OF_A_YEAR.finditer(self._folded):
            months[date(int(match[2]), int(vocabulary.table("months")[match[1]]), 28)] += 1
        return max(months, key=months.__getitem__, default=None)

    def _dates(self, days: list[PrintedDay]) -> list[date]:
        return list(filter(None, (day.on(None, month_first=self._month_first) for day in days)))
