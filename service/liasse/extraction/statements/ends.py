"""Which of the printed balances may be the opening one, and which the closing one."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from liasse.extraction.statements.balances import Balance
from liasse.extraction.statements.period import Calendar
from liasse.extraction.statements.proof import Movement

_MOST_TRIED = 4
_NEXT_TO_THE_TABLE = 3  # In rows.


class End(Struct, frozen=True):
    """An opening or a closing balance."""

    value: Decimal
    balance: Balance
    is_printed: bool = True
    """Else it follows from the running balance."""


def possible_ends(
    balances: list[Balance], rows: Sequence[int], calendar: Calendar
) -> tuple[list[Balance], list[Balance]]:
    """The likeliest first. `rows` are those of the transactions, from the oldest."""
    first, last = (rows[0], rows[-1]) if rows else (0, 0)
    step = -1 if first > last else 1

    def of(kind: str) -> list[Balance]:
        return [each for each in balances if each.kind == kind][::step]

    plain = of("balance")
    before = [each for each in plain if 0 < (first - each.row) * step <= _NEXT_TO_THE_TABLE]
    after = [each for each in plain if 0 < (each.row - last) * step <= _NEXT_TO_THE_TABLE]
    brought = [each for each in of("brought") if (first - each.row) * step > 0 or not rows]
    carried = [each for each in of("carried") if (each.row - last) * step > 0]
    openings = [*of("opening"), *brought[:1]]

    days = {each: calendar.date_of(each.day) for each in plain}
    known = sorted(set(filter(None, days.values())))
    if len(known) > 1:
        early, late = ([each for each in plain if days[each] == known[end]] for end in (0, -1))
    elif len({each.sum.size for each in plain}) > 1:
        early, late = plain[:1], plain[-1:]
    elif of("closing") or (before and not openings and not after):
        early, late = plain, []
    else:
        early, late = [], plain
    closings = [*of("closing")[::-1], *late, *after[:1], *([] if of("closing") else carried[-1:])]
    return _distinct([*openings, *early, *before]), _distinct([*closings, *of("due")])


def _distinct(balances: list[Balance]) -> list[Balance]:
    found: dict[object, Balance] = {}
    for each in balances:
        found.setdefault((each.sum.size, each.sum.mark, each.side, bool(each.day)), each)
    return list(found.values())[:_MOST_TRIED]


def running_end(movements: list[Movement], kind: str) -> list[End]:
    """For a list that names no balance, but has one on each line."""
    return [
        End(
            each.running - (each.amount if kind == "opening" else 0),
            Balance(kind, each.entry.running, "", None, each.entry.row),
            is_printed=kind == "closing",
        )
        for each in movements
        if each.running is not None and each.entry.running
    ]
