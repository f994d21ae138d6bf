"""What each row of a statement is: a heading, a balance, a total or part of a transaction."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from liasse.extraction.statements import words
from liasse.extraction.statements.balances import Balance, balances_in
from liasse.extraction.statements.columns import MOVING, Columns, headings_in
from liasse.extraction.statements.days import PrintedDay
from liasse.extraction.statements.rows import Row, Sum, rows_of
from liasse.extraction.transcript import Transcript

_SAME_COLUMN = 0.05
_FURTHEST_FROM_ITS_DAY = 5  # In rows.


class Entry(Struct):
    """The row that has a transaction's amount."""

    row: int
    day: PrintedDay | None
    """None where it cannot be read."""
    day_row: int
    sum: Sum
    column: str
    section: str
    """`debit` or `credit`, under a title such as "Withdrawals"."""
    running: Sum | None


class Table(Struct, dict=True):
    transcript: Transcript
    rows: list[Row]
    headings: dict[int, Columns] = field(default_factory=dict)
    balances: list[Balance] = field(default_factory=list)
    totals: set[int] = field(default_factory=set)
    """The rows whose sums are no transaction's."""
    doubtful_totals: set[int] = field(default_factory=set)
    """Those of them that may be a transaction all the same, with its date further up."""
    sections: dict[int, str] = field(default_factory=dict)

    @cached_property
    def lines(self) -> dict[int, int]:
        """The rows that look like transactions, whatever the columns, each with its date's row."""
        lines, day_row = {}, None
        for index, row in enumerate(self.rows):
            if index in self.totals or index in self.headings or self._turns_the_page(index):
                day_row = None
            if index not in self.totals and row.days and (row.sums or _starts_with_a_day(row)):
                day_row = index
            if row.sums and day_row is not None and index - day_row <= _FURTHEST_FROM_ITS_DAY:
                lines[index] = day_row
        # A summary over a page's headings may have a date and a sum too.
        tops = {self.rows[index].page: index for index in reversed(self.headings)}
        early = {index for index in lines if index < tops.get(self.rows[index].page, 0)}
        counts = Counter(self.rows[index].page for index in early)
        return {i: lines[i] for i in lines if i not in early or counts[self.rows[i].page] > 2}

    def _turns_the_page(self, index: int) -> bool:
        return self.rows[index].page != self.rows[index - 1].page

    @property
    def start(self) -> int:
        """Of the first transaction, in the text."""
        firsts = (self.rows[index].cells[0].start for index in self.lines.values())
        return next(firsts, len(self.transcript.text))

    @cached_property
    def _date_edge(self) -> float:
        """Further right, a date is a value date or part of a label."""
        lefts = [self.rows[index].days[0][1].left for index in self.lines.values()]
        return median(lefts) + _SAME_COLUMN if lefts else 1

    @cached_property
    def columns(self) -> list[Columns | None]:
        """For each row, the headings that it is under."""
        under: list[Columns | None] = []
        for index in range(len(self.rows)):
            under.append(self.headings.get(index) or (under[-1] if under else None))
        return under

    def entries(self, guess: Columns | None, totals: set[int]) -> Iterator[Entry]:
        """By the headings, or by a guess at the columns."""
        last: tuple[PrintedDay | None, int] | None = None
        section, is_open = "", False
        for index, row in enumerate(self.rows):
            section = self.sections.get(index, section)
            columns = guess or self.columns[index]
            if not columns or index in totals:
                # After a total, only a date or a new page's headings resume the table.
                is_open = is_open and bool(row.meanings & {"brought", "page-total", "balance"})
                continue
            if day := self._own_day(row, columns):
                last, is_open = (day, index), True
            elif last and self._has_a_smudged_day(row):
                last = None, index
            is_open = is_open or (index in self.headings and last is not None)
            placed = [(columns.role_at(each.box), each) for each in row.sums]
            moving = [each for each in placed if each[0] in MOVING]
            if not moving and day:
                smudges = ((columns.role_at(each.box), each) for each in row.smudges)
                moving = [each for each in smudges if each[0] in MOVING]
            if moving and last and is_open:
                # The other side may show 0.00.
                column, printed = next((e for e in reversed(moving) if e[1].size), moving[0])
                running = next((each for role, each in placed if role == "balance"), None)
                yield Entry(index, *last, printed, column, section, running)

    def with_days_below(self) -> Self:
        """As some apps print it: the date under the label, on the row after the amount."""
        rows = list(self.rows)
        for index, (row, below) in enumerate(pairwise(self.rows)):
            if row.sums and row.words and not row.days and not below.sums and below.days:
                rows[index], rows[index + 1] = (
                    replace(row, days=below.days),
                    replace(below, days=[]),
                )
        return replace(self, rows=rows)

    def _has_a_smudged_day(self, row: Row) -> bool:
        """It must not take that of the line before."""
        first = row.words[0] if row.words and row.sums else None
        if first is None or first.box.left > self._date_edge or len(first.folded) > 10:
            return False
        return self.transcript.confidence(*first.span) < 1 and any(map(str.isdigit, first.folded))

    def _own_day(self, row: Row, columns: Columns) -> PrintedDay | None:
        if not row.days or (row.days[0][1].left > self._date_edge and not row.sums):
            return None
        booked = (day for day, box in row.days if columns.role_at(box) == "date")
        is_value_first = columns.role_at(row.days[0][1]) == "value-date"
        return next(booked, row.days[0][0]) if is_value_first else row.days[0][0]


def _starts_with_a_day(row: Row) -> bool:
    return bool(row.days) and row.days[0][1].left < min(0.3, row.box.left + _SAME_COLUMN)


def table_of(transcript: Transcript) -> Table:
    table = Table(transcript, rows := rows_of(transcript))
    # A line that has begun with a date and some words may have its amount further down.
    unfinished = None
    for index, row in enumerate(rows):
        if row.sums:
            is_dated = bool(row.days) or (unfinished is not None and index - unfinished < 4)
            table.balances += (
                found := list(balances_in(transcript, rows, index, is_dated=is_dated))
            )
            if found or _is_total(row, is_dated=is_dated):
                table.totals.add(index)
                if not row.days and words.other_words(row.folded) and len(row.meanings) == 1:
                    table.doubtful_totals.add(index)
            unfinished = None
        elif columns := headings_in(transcript, row, rows[index - 1] if index else None):
            table.headings[index], unfinished = columns, None
        elif section := _section(row):
            table.sections[index] = section
        elif row.words and _starts_with_a_day(row) and (table.headings or table.balances):
            unfinished = index
    return table.with_days_below() if _has_days_below(table) else table


def _has_days_below(table: Table) -> bool:
    """No sum has a date beside it, and more have one below than above."""
    totals = table.totals - table.doubtful_totals
    rows = [row for index, row in enumerate(table.rows) if index not in totals]
    sums = [row for row in rows if row.sums]
    below = sum(bool(a.sums and b.days) for a, b in pairwise(rows))
    above = sum(bool(a.days and b.sums) for a, b in pairwise(rows))
    return below > max(1, above, len(table.lines)) and not any(row.days for row in sums)


def _is_total(row: Row, *, is_dated: bool) -> bool:
    """A filling station may be called Total too."""
    first = words.PHRASE.search(row.folded)
    if not first or not row.meanings & {"total", "page-total", "not-a-balance"}:
        return False
    is_bare = not words.other_words(row.folded)
    if is_dated:
        return is_bare and row.meanings != {"total"} and first.start() < 3
    return is_bare or first.start() < 3


def _section(row: Row) -> str:
    if row.days or len(row.words) > 2:
        return ""
    named = row.meanings & {"aside", "credit", "debit"}
    return min(named) if named and words.other_words(row.folded) <= 1 else ""
