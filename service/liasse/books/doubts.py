"""Why a bill cannot be booked, or why its entry needs a look. Each has words under `[remark]`."""

from collections.abc import Iterator
from decimal import Decimal

from liasse.books.bills import EURO, Bill
from liasse.books.parties import Party
from liasse.books.sides import likeness
from liasse.books.vat import Share, gap_of
from liasse.extraction.fields.sums import CASH_ROUNDING
from liasse.models.folder import Client


def obstacle_to(bill: Bill) -> str | None:
    if bill.total is None:
        return "no-total"
    if bill.currency != EURO:
        return "foreign-currency" if bill.currency else "no-currency"
    return None if bill.total else "zero-total"


def doubts_on(
    bill: Bill, shares: list[Share], party: Party, client: Client | None, *, is_guessed: bool
) -> list[str]:
    """Approval settles those that a look at the paper can. `is_guessed` is said of the client."""
    lasting = {
        "to-check": bill.paper.review == "to-check",
        "alarm": bool(bill.alarms),
        "no-date": not bill.paper.value("date"),
        "guessed-sale": bill.side == "sale" and is_guessed,
        "earlier-copy": bill.has_earlier_copy,
        "deposit": _repeats_a_deposit(bill, party),
    }
    doubts = [code for code, holds in lasting.items() if holds]
    if bill.paper.review != "approved":
        doubts += _until_approved(bill, shares, client)
    return doubts


def _until_approved(bill: Bill, shares: list[Share], client: Client | None) -> Iterator[str]:
    paper, regimes = bill.paper, {each.regime for each in shares}
    if not paper.value("currency"):
        yield "no-currency"
    is_addressed = bill.side == "purchase" and paper.value("buyer")
    if client and is_addressed and not likeness(paper, "buyer", client):
        yield "other-buyer"
    if "reverse-charged" in regimes:
        if not bill.mentions_reverse_charge:
            yield "assumed-reverse-charge"
    elif "foreign" in regimes or (bill.is_from_abroad and any(each.tax for each in shares)):
        yield "foreign-tax"
    if _has_unexplained_gap(bill, shares):
        yield "gap"


def _has_unexplained_gap(bill: Bill, shares: list[Share]) -> bool:
    """A fee or a tip that the paper prints explains one, and so do lines that bear no tax."""
    gap = abs(gap_of(bill.total or Decimal(0), shares))
    lines = sum((Decimal(each.amount or 0) for each in bill.paper.lines), Decimal(0))
    untaxed = abs(lines) - abs(sum((each.net for each in shares), Decimal(0)))
    explained = [Decimal(0), untaxed, *map(Decimal, bill.paper.features.allowances or ())]
    return all(abs(gap - each) > CASH_ROUNDING for each in explained)


def _repeats_a_deposit(bill: Bill, party: Party) -> bool:
    """Its total holds a deposit that had an invoice of its own, which is booked too."""
    due, total = Decimal(bill.paper.value("amountDue") or 0), bill.total or 0
    totals = (Decimal(each.value("total") or 0) for each in party.papers)
    return 0 < due < total and total - due in totals
