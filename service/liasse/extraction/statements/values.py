"""A statement's fields and transactions, as a result gives them."""

import re
from datetime import date

from liasse.extraction import vocabulary
from liasse.extraction.fields.field import TextField
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.statements.days import PrintedDay
from liasse.extraction.statements.ends import End
from liasse.extraction.statements.labels import labels_of
from liasse.extraction.statements.proof import total_of
from liasse.extraction.statements.statement import Statement
from liasse.models.fields import format_amount
from liasse.models.papers import Ledger, Transaction

_LIKELY, _UNPROVED = 0.9, 0.6
_NO = r"(?:n ?[°o]|nr|num(?:ero|ber|mer)?|#)\b\.?|n ?°|#"


def _named(meaning: str) -> str:
    phrases = (each for each, key in vocabulary.table("statement").items() if key == meaning)
    return rf"\b(?:{'|'.join(map(re.escape, phrases))})\b"


_NUMBER = r"[ :\t]*(\d{1,6}(?:[/-]\d{1,4})?)(?![\w/.,-]| \d)"
_OWN_NUMBER = LazyPattern(
    rf"{_named('statement')}(?: de comptes?| bancaire| mensuel)?[ \t]*(?:{_NO}){_NUMBER}"
    rf"|(?:{_NO}) (?:d[eu] |d')(?:l')?{_named('statement')}{_NUMBER}"
    rf"|\d{{4}} - (?:{_NO}){_NUMBER}"  # After the period.
)
_ACCOUNT = LazyPattern(
    rf"{_named('account')}[^\d\n]{{0,25}}?((?:[x*•]{{2,}}[ -]?)*\d[\d -]{{2,26}}\d)(?![.,/]\d)"
)


def transactions_of(statement: Statement) -> tuple[list[Transaction], Ledger]:
    """In the order of the page."""
    table, fault = statement.table, statement.likely_fault
    movements = sorted(statement.movements, key=lambda each: each.entry.row)
    labels = labels_of(table, [each.entry for each in movements])
    rows = []
    for movement, (label, box) in zip(movements, labels, strict=True):
        day, page = (
            statement.calendar.date_of(movement.entry.day),
            table.rows[movement.entry.row].page,
        )
        amount = format_amount(movement.amount)
        rows.append(
            Transaction(
                date=day.isoformat() if day else None,
                label=label,
                amount=amount,
                page=page,
                box=box,
            )
        )
    account = _ACCOUNT.search(table.transcript.folded, 0, table.start)
    return rows, Ledger(
        moved=format_amount(total_of(movements)),
        account=re.sub(r"\D", "", account[1]) if account else "",
        likely_fault=rows[movements.index(fault)] if fault else None,
    )


def is_among_lines(statement: Statement, offset: int) -> bool:
    table = statement.table
    cell = table.transcript.cell_at(offset)
    rows = (table.rows[each.entry.row] for each in statement.movements)
    own = [row for row in rows if row.page == cell.page]
    top = table.transcript.box(cell).top
    return bool(own) and min(r.box.top for r in own) - 0.005 <= top <= max(
        r.box.bottom + 2 * r.height for r in own
    )


def balance_field(statement: Statement, end: End | None) -> TextField | None:
    if end is None:
        return None
    field = TextField(format_amount(end.value), end.balance.sum.span, _UNPROVED)
    if not statement.adds_up:
        return field
    return field._replace(
        confidence=1 if statement.is_beyond_doubt else _LIKELY, reasons=("adds-up",)
    )


def closing_day(statement: Statement) -> TextField | None:
    """Sure where the paper names it, and its transactions lead up to it."""
    calendar, closing = statement.calendar, statement.closing
    days = [each.entry.day for each in statement.movements if each.entry.day]
    last = max(days, key=lambda day: calendar.date_of(day) or date.min, default=None)
    latest = last and calendar.date_of(last)
    named: list[PrintedDay | None] = [
        calendar.period and calendar.period.last,
        closing.balance.day if closing else None,
        *calendar.stated_days,
    ]
    found = [(own, day) for day in named if day and (own := calendar.date_of(day))]
    for own, day in found:
        if not latest or 0 <= (own - latest).days <= 31:
            is_clear = statement.table.transcript.confidence(day.start, day.end) >= _LIKELY
            is_sure = bool(latest) and is_clear
            return TextField(own.isoformat(), day[:2], 1 if is_sure else _LIKELY, ("labelled",))
    found += [(latest, last)] if latest and last else []
    return next((TextField(own.isoformat(), day[:2], _UNPROVED) for own, day in found), None)


def number_of(statement: Statement) -> TextField | None:
    transcript = statement.table.transcript
    match = _OWN_NUMBER.search(transcript.folded, 0, statement.table.start)
    if not match or not match.lastindex:
        return None
    span = match.span(match.lastindex)
    confidence = 1 if transcript.confidence(*span) == 1 else _LIKELY
    return TextField(transcript.text[slice(*span)], span, confidence, ("labelled",))
