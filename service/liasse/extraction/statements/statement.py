"""A statement, in the reading that its own arithmetic bears out."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from liasse.extraction.statements import proof
from liasse.extraction.statements.ends import End
from liasse.extraction.statements.period import Calendar
from liasse.extraction.statements.proof import Movement, total_of
from liasse.extraction.statements.readings import Reading, Readings
from liasse.extraction.statements.table import Table


class Statement(Struct, frozen=True, dict=True):
    table: Table
    calendar: Calendar
    movements: list[Movement]
    """The oldest first."""
    opening: End | None = None
    closing: End | None = None
    is_beyond_doubt: bool = True
    """Nothing was guessed, and no account left out, to make it add up."""

    @cached_property
    def gap(self) -> Decimal | None:
        if not (self.opening and self.closing):
            return None
        return self.closing.value - self.opening.value - total_of(self.movements)

    @property
    def adds_up(self) -> bool:
        return self.gap == 0

    @property
    def likely_fault(self) -> Movement | None:
        if self.adds_up or not (self.opening and self.closing):
            return None
        return proof.likely_fault(self.movements, self.opening.value, self.closing.value)


def read_statement(table: Table, *, month_first_by_habit: bool) -> Statement:
    calendar = Calendar(table, month_first_by_habit=month_first_by_habit)
    failed: list[Statement] = []
    for reading in Readings(table, calendar):
        for each in _with_balances(Statement(table, calendar, reading.movements), reading):
            # Two equal balances prove nothing of lines that were not found.
            if each.adds_up and (each.movements or not table.lines):
                return each
            failed.append(each)
    failed = [each for each in failed if each.movements] or failed
    failed = list(map(_by_running_balance, failed))
    if proved := next((each for each in failed if each.adds_up), None):
        return replace(proved, is_beyond_doubt=proved.is_beyond_doubt and bool(proved.movements))
    return _with_a_slip_mended(max(failed, key=_promise))


def _with_balances(statement: Statement, reading: Reading) -> Iterator[Statement]:
    openings: list[End | None] = [*reading.openings] or [None]
    for opening in openings:
        own = opening and opening.balance.sum
        closings: list[End | None] = [each for each in reading.closings if each.balance.sum != own]
        is_plain = not reading.is_doubtful and bool(opening and opening.is_printed)
        for closing in closings or [None]:
            yield replace(statement, opening=opening, closing=closing, is_beyond_doubt=is_plain)


def _by_running_balance(statement: Statement) -> Statement:
    if not (statement.opening and statement.closing):
        return statement
    ends = statement.opening.value, statement.closing.value
    return replace(statement, movements=proof.by_running_balance(statement.movements, *ends))


def _promise(statement: Statement) -> tuple[int, bool]:
    """Of a reading that does not add up. Among equals, the first was the likeliest."""
    opening, closing, gap = statement.opening, statement.closing, statement.gap
    if not (opening and closing and gap):
        return 0, False
    steps = proof.steps_that_hold(statement.movements, opening.value, closing.value)
    return steps, _has_a_printed_total(statement)


def _has_a_printed_total(statement: Statement, *, on_both_sides: bool = False) -> bool:
    table = statement.table
    printed = {each.size for index in table.totals for each in table.rows[index].sums}
    sides = ([m for m in statement.movements if m.amount * sign > 0] for sign in (1, -1))
    holds = [bool(side) and abs(total_of(side)) in printed for side in sides]
    return all(holds) if on_both_sides else any(holds)


def _with_a_slip_mended(statement: Statement) -> Statement:
    """The slip could be a balance's, unless the printed totals agree with the mended lines."""
    read, gap = statement.movements, statement.gap
    movements = gap and (proof.with_one_slip_mended(read, gap) or proof.with_lost_signs(read, gap))
    if not movements:
        return statement
    mended = replace(statement, movements=movements)
    is_borne_out = _has_a_printed_total(mended, on_both_sides=True)
    return replace(mended, is_beyond_doubt=statement.is_beyond_doubt and is_borne_out)
