"""The ways in which a statement's columns and signs can be read, the likeliest first."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from liasse.extraction.statements.balances import Balance, signed
from liasse.extraction.statements.columns import Columns, guessed_columns
from liasse.extraction.statements.ends import End, possible_ends, running_end
from liasse.extraction.statements.period import Calendar
from liasse.extraction.statements.proof import Movement
from liasse.extraction.statements.table import Entry, Table

_MOST_STOPS = 4


class Convention(NamedTuple):
    """How a single column gives its signs."""

    unmarked: int
    """The sign of a bare amount."""
    is_owed: bool = False
    """A bare balance is what the holder owes, as on a card."""
    by_section: bool = False


class Reading(Struct, frozen=True):
    movements: list[Movement]
    """The oldest first."""
    openings: list[End]
    closings: list[End]
    is_doubtful: bool
    """Even if it adds up: the pages go on with another account, or every sign may be wrong."""


class Readings:
    def __init__(self, table: Table, calendar: Calendar) -> None:
        self._table, self._calendar = table, calendar
        head = table.rows[: min(table.lines.values(), default=len(table.rows))]
        self._is_card = any("card" in row.meanings for row in head)

    def __iter__(self) -> Iterator[Reading]:
        table = self._table
        guesses = list(guessed_columns([table.rows[index] for index in table.lines]))
        # With its sides and its balances both swapped, a statement adds up just as well.
        if orders := {each.sides for each in table.headings.values() if len(each.sides) == 2}:
            guesses = [each for each in guesses if not each.sides or each.sides in orders]
        for guess in [*([None] if table.headings or not guesses else []), *guesses]:
            for entries in self._selections(guess):
                for end in self._stops(entries):
                    yield from self._with_signs(entries[:end], entries[end:], guess)

    def _selections(self, guess: Columns | None) -> Iterator[list[Entry]]:
        table = self._table
        yield (every := list(table.entries(guess, table.totals)))
        others = [
            # A sum with no date of its own may be a detail, such as a fee's VAT.
            [b for a, b in pairwise([None, *every]) if b and not (a and a.day_row == b.day_row)],
            # A date and a sum alone may be a day's total.
            [each for each in every if table.rows[each.row].words],
        ]
        if table.doubtful_totals:
            others.append(list(table.entries(guess, table.totals - table.doubtful_totals)))
        yield from (each for each in others if each and len(each) != len(every))

    def _date(self, entry: Entry) -> date:
        return self._calendar.date_of(entry.day) or date.min

    def _is_newest_first(self, entries: Sequence[Entry]) -> bool:
        steps = pairwise(map(self._date, entries))
        return sum((a > b) - (a < b) for a, b in steps) > 0

    def _stops(self, entries: list[Entry]) -> list[int]:
        """Another table may follow: a card's details, payments to come, a savings account."""
        table, stops = self._table, []
        closings = {
            each.row: each for each in table.balances if each.kind in {"closing", "balance"}
        }
        sizes = {each.sum.size for each in closings.values() if each.kind == "closing"}
        is_in_order = not self._is_newest_first(entries)
        for end, (last, following) in enumerate(pairwise(entries), 1):
            between = range(last.row + 1, following.row)
            own = [closings[row] for row in between if row in closings]
            starts_again = self._date(following) < self._date(last) and is_in_order
            if (
                any(each.kind == "closing" for each in own[:1])
                or any(table.sections.get(row) == "aside" for row in between)
                or (starts_again and (own or (last.running and last.running.size in sizes)))
                or (len({each.sum.size for each in own}) > 1 and is_in_order)
            ):
                stops.append(end)
        return [len(entries), *stops[:_MOST_STOPS]]

    def _with_signs(
        self, entries: list[Entry], rest: list[Entry], guess: Columns | None
    ) -> Iterator[Reading]:
        is_newest_first = self._is_newest_first(entries)
        limit = rest[0].row if rest else len(self._table.rows)
        balances = [each for each in self._table.balances if each.row < limit]
        later = self._table.balances[len(balances) :]
        leaves_an_account = any(each.kind in {"closing", "balance"} for each in later)
        is_unusual = guess is not None and guess.sides == ("credit", "debit")
        balances = [each for each in balances if each.kind != "due" or self._is_card]
        ordered = entries[::-1] if is_newest_first else entries
        ends = possible_ends(balances, [each.row for each in ordered], self._calendar)
        has_minuses = any(each.sum.mark == "-" for each in entries)
        for convention in self._conventions(entries):
            movements = [_movement(each, convention, has_minuses) for each in ordered]
            openings, closings = (
                [end for each in own for end in self._values(each, guess, convention.is_owed)]
                for own in ends
            )
            openings = openings or running_end(movements[:1], "opening")
            closings = closings or running_end(movements[-1:], "closing")
            yield Reading(movements, openings, closings, leaves_an_account or is_unusual)

    def _conventions(self, entries: list[Entry]) -> Iterator[Convention]:
        marks = [each.sum.mark for each in entries if each.column == "amount"]
        # Turning every sign adds up just as well, so only a card's words allow it.
        if self._is_card:
            yield Convention(-1 if 2 * marks.count("-") <= len(marks) else 1, is_owed=True)
        has_sections = {"debit", "credit"} <= {each.section for each in entries}
        if has_sections and marks.count("") > marks.count("-"):
            yield Convention(1, self._is_card, by_section=True)
        is_bare_out = not {"-", "debit"} & set(marks)
        yield Convention(-1 if is_bare_out else 1)
        if marks and "-" not in marks:
            yield Convention(1 if is_bare_out else -1)
        if "credit" in marks and is_bare_out:
            yield Convention(-1, is_owed=True)

    def _values(self, balance: Balance, guess: Columns | None, is_owed: bool) -> Iterator[End]:
        """One in the debit column is overdrawn, unless it is a summary's that lies there."""
        columns = guess or self._table.columns[balance.row]
        column = columns.role_at(balance.sum.box) if columns else ""
        values = (balance.value(is_owed=is_owed, column=each) for each in (column, ""))
        return (End(value, balance) for value in dict.fromkeys(values))


def _movement(entry: Entry, convention: Convention, has_minuses: bool) -> Movement:
    side = entry.section if convention.by_section and entry.column == "amount" else entry.column
    amount = signed(entry.sum, convention.unmarked, side)
    if entry.sum.mark == "+" and side == "amount" and not (convention.is_owed and has_minuses):
        amount = abs(amount)
    running = entry.running and signed(entry.running, -1 if convention.is_owed else 1)
    return Movement(entry, amount, running)
