"""What each row of a statement is: a heading, a balance, a total or part of a transaction."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

from liasse.extraction.statements import words
from liasse.extraction.statements.balances import Balance, balances_in
from liasse.extraction.statements.columns import MOVING, Columns, headings_in
from liasse.extraction.statements.days import PrintedDay
from liasse.extraction.statements.rows import Row, Sum, rows_of
from liasse.extraction.transcript import Transcript

_SAME_COLUMN = 0.05


@dataclass
class Entry:
    """The row that has a transaction's amount."""

    row: int
    day: PrintedDay
    day_row: int
    sum: Sum
    column: str
    section: str
    """`debit` or `credit`, under a title such as "Withdrawals"."""
    running: Sum | None


@dataclass
class Table:
    transcript: Transcript
    rows: list[Row]
    headings: dict[int, Columns] = field(default_factory=dict)
    balances: list[Balance] = field(default_factory=list)
    totals: set[int] = field(default_factory=set)
    """The rows whose sums are no transaction's."""
    sections: dict[int, str] = field(default_factory=dict)

    @cached_property
    def dated(self) -> list[int]:
        """The rows that look like transactions on their own."""
        rows = enumerate(self.rows)
        return [i for i, row in rows if row.days and row.sums and i not in self.totals]

    @property
    def start(self) -> int:
        """Of the first transaction, in the text."""
        first = self.rows[self.dated[0]].cells[0].start if self.dated else None
        return len(self.transcript.text) if first is None else first

    @cached_property
    def _date_edge(self) -> float:
        """Further right, a date is a value date or part of a label."""
        lefts = [self.rows[index].days[0][1].left for index in self.dated]
        return median(lefts) + _SAME_COLUMN if lefts else 0.3

    @cached_property
    def columns(self) -> list[Columns | None]:
        """For each row, the headings that it is under."""
        under: list[Columns | None] = []
        for index in range(len(self.rows)):
            under.append(self.headings.get(index) or (under[-1] if under else None))
        return under

    def entries(self, guess: Columns | None) -> Iterator[Entry]:
        """By the headings, or by a guess at the columns."""
        last: tuple[PrintedDay, int] | None = None
        section, is_open = "", False
        for index, row in enumerate(self.rows):
            section = self.sections.get(index, section)
            columns = guess or self.columns[index]
            if not columns or index in self.totals:
                # After a total, only a date or a new page's headings resume the table.
                is_open = is_open and bool(row.meanings & {"brought", "page-total", "balance"})
                continue
            if day := self._own_day(row, columns):
                last, is_open = (day, index), True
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

    def _own_day(self, row: Row, columns: Columns) -> PrintedDay | None:
        if not row.days or (row.days[0][1].left > self._date_edge and not row.sums):
            return None
        booked = (day for day, box in row.days if columns.role_at(box) == "date")
        is_value_first = columns.role_at(row.days[0][1]) == "value-date"
        return next(booked, row.days[0][0]) if is_value_first else row.days[0][0]


def table_of(transcript: Transcript) -> Table:
    table = Table(transcript, rows := rows_of(transcript))
    for index, row in enumerate(rows):
        if row.sums:
            table.balances += (found := list(balances_in(transcript, rows, index)))
            if found or _is_total(row):
                table.totals.add(index)
        elif columns := headings_in(transcript, row, rows[index - 1] if index else None):
            table.headings[index] = columns
        elif section := _section(row):
            table.sections[index] = section
    return table


def _is_total(row: Row) -> bool:
    """A filling station may be called Total too."""
    first = words.PHRASE.search(row.folded)
    if not first or not row.meanings & {"total", "page-total", "not-a-balance"}:
        return False
    if row.days:
        return not words.other_words(row.folded) and len(row.meanings) > 1 and first.start() < 3
    return first.start() < 3 or not words.other_words(row.folded)


def _section(row: Row) -> str:
    if row.days or len(row.words) > 2 or not row.meanings or words.other_words(row.folded) > 1:
        return ""
    sides = row.meanings & {"debit", "credit"}
    return "aside" if "aside" in row.meanings else min(sides) if sides else ""
