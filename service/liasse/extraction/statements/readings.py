"""The ways in which a statement's columns and signs can be read, the likeliest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import pairwise

from liasse.extraction.statements.balances import Balance, signed
from liasse.extraction.statements.columns import Columns, guessed_columns
from liasse.extraction.statements.period import Calendar
from liasse.extraction.statements.proof import Movement
from liasse.extraction.statements.table import Entry, Table
from liasse.extraction.statements.words import meanings_in

_MOST_TRIED = 4
"""Of the balances for each end, and of the places where the table may stop."""


@dataclass(frozen=True)
class End:
    """An opening or a closing balance."""

    value: Decimal
    balance: Balance
    is_printed: bool = True
    """Else it follows from the running balance."""


@dataclass(frozen=True)
class Reading:
    movements: list[Movement]
    """The oldest first."""
    openings: list[End]
    closings: list[End]
    leaves_an_account: bool
    """The pages go on with another."""


class Readings:
    def __init__(self, table: Table, calendar: Calendar) -> None:
        self._table, self._calendar = table, calendar
        self._is_card = any("card" in meanings_in(row.folded) for row in table.rows if not row.days)

    def __iter__(self) -> Iterator[Reading]:
        table = self._table
        guesses = list(guessed_columns([table.rows[index] for index in table.dated]))
        for guess in [*([None] if table.headings or not guesses else []), *guesses]:
            every = list(table.entries(guess))
            # Sums with no date of their own may be details, such as a fee's VAT.
            dated = [b for a, b in pairwise([None, *every]) if b and not (a and a.day is b.day)]
            for entries in [every, dated][: 1 + (len(dated) < len(every))]:
                for end in self._stops(entries):
                    yield from self._with_signs(entries[:end], entries[end:], guess)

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
        return [len(entries), *stops[:_MOST_TRIED]]

    def _with_signs(
        self, entries: list[Entry], rest: list[Entry], guess: Columns | None
    ) -> Iterator[Reading]:
        is_newest_first = self._is_newest_first(entries)
        limit = rest[0].row if rest else len(self._table.rows)
        balances = [each for each in self._table.balances if each.row < limit]
        later = self._table.balances[len(balances) :]
        leaves_an_account = any(each.kind in {"closing", "balance"} for each in later)
        ordered = entries[::-1] if is_newest_first else entries
        for unmarked, by_section, is_owed in self._conventions(entries):
            movements = [_movement(each, unmarked, by_section, is_owed) for each in ordered]
            ends = []
            for own in self._ends(balances, entries, is_newest_first):
                ends.append([e for each in own for e in self._values(each, guess, is_owed)])
            openings, closings = ends
            openings = openings or _running_end(movements[:1], "opening")
            closings = closings or _running_end(movements[-1:], "closing")
            yield Reading(movements, openings, closings, leaves_an_account)

    def _conventions(self, entries: list[Entry]) -> Iterator[tuple[int, bool, bool]]:
        """The sign of a bare amount; whether titles give it; whether a bare balance is owed."""
        marks = [each.sum.mark for each in entries if each.column == "amount"]
        if not marks:
            yield from ((1, False, owed) for owed in [True] * self._is_card + [False])
            return
        has_sections = {"debit", "credit"} <= {each.section for each in entries}
        # Turning every sign adds up just as well, so only a card's words allow it.
        if self._is_card and 2 * marks.count("-") <= len(marks):
            yield -1, False, True
        elif self._is_card:
            yield 1, False, True
        if has_sections and marks.count("") > marks.count("-"):
            yield 1, True, self._is_card
        is_bare_out = not {"-", "debit"} & set(marks)
        yield -1 if is_bare_out else 1, False, False
        if "-" not in marks:
            yield 1 if is_bare_out else -1, False, False
        if "credit" in marks and is_bare_out:
            yield -1, False, True

    def _values(self, balance: Balance, guess: Columns | None, is_owed: bool) -> Iterator[End]:
        """One in the debit column is overdrawn, unless it is a summary's that lies there."""
        columns = guess or self._table.columns[balance.row]
        column = columns.role_at(balance.sum.box) if columns else ""
        values = (balance.value(is_owed=is_owed, column=each) for each in (column, ""))
        return (End(value, balance) for value in dict.fromkeys(values))

    def _ends(
        self, balances: list[Balance], entries: list[Entry], is_newest_first: bool
    ) -> tuple[list[Balance], list[Balance]]:
        def of(kind: str) -> list[Balance]:
            found = [each for each in balances if each.kind == kind]
            return found[::-1] if is_newest_first else found

        plain = of("balance")
        days = {each: each.day and self._calendar.date_of(each.day) for each in plain}
        known = sorted(filter(None, days.values()))
        if len(set(known)) > 1:
            early, late = ([b for b in plain if days[b] == day] for day in (known[0], known[-1]))
        else:
            early, late = plain[:1], plain[1:][-1:] or plain[: bool(of("opening") or of("brought"))]
            if len(plain) == 1 and entries and (plain[0].row > entries[-1].row) != is_newest_first:
                early, late = [], plain
        # Those at the table's two ends come before a summary's, which may be of all accounts.
        top, bottom = (entries[0].row, entries[-1].row) if entries else (0, 0)
        above = [each for each in plain if top - 3 <= each.row < top]
        below = [each for each in plain if bottom < each.row <= bottom + 3][:1]
        above, below = (below, above) if is_newest_first else (above, below)
        openings = [*of("opening"), *(early if not of("brought") else []), *of("brought")[:1]]
        closings = [*of("closing")[::-1], *late] or of("carried")[-1:]
        closings += of("carried")[-1:] if not of("closing") else []
        closings += of("due") if self._is_card else []
        return _distinct([*openings, *early, *above]), _distinct([*closings, *below])


def _distinct(balances: list[Balance]) -> list[Balance]:
    found: dict[object, Balance] = {}
    for each in balances:
        found.setdefault((each.sum.size, each.sum.mark, each.side, bool(each.day)), each)
    return list(found.values())[:_MOST_TRIED]


def _movement(entry: Entry, unmarked: int, by_section: bool, is_owed: bool) -> Movement:
    side = entry.section if by_section and entry.column == "amount" else entry.column
    running = entry.running and signed(entry.running, -1 if is_owed else 1)
    amount = signed(entry.sum, unmarked, side)
    return Movement(
        entry, abs(amount) if entry.sum.mark == "+" and not is_owed else amount, running
    )


def _running_end(movements: list[Movement], kind: str) -> list[End]:
    return [
        End(
            each.running - (each.amount if kind == "opening" else 0),
            Balance(kind, each.entry.running, "", None, each.entry.row),
            is_printed=kind == "closing",
        )
        for each in movements
        if each.running is not None and each.entry.running
    ]
