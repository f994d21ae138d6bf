"""The debits and credits of one bill."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from liasse.books import accounts
from liasse.books.bills import Bill
from liasse.books.vat import Share, gap_of


@dataclass(frozen=True)
class Posting:
    account: str
    amount: Decimal
    """A debit, or below zero a credit."""
    purpose: Literal["party", "net", "tax", "untaxed", "taken-off", "unbooked"]
    rate: Decimal | None = None


def postings_of(bill: Bill, shares: list[Share], account: str) -> list[Posting]:
    """They balance, since whatever the shares leave of the total has a line of its own."""
    total, is_sale = bill.total or Decimal(0), bill.side == "sale"
    sign, vat = (-1, accounts.COLLECTED_VAT) if is_sale else (1, accounts.DEDUCTIBLE_VAT)
    postings = [
        Posting(accounts.CUSTOMERS if is_sale else accounts.SUPPLIERS, -sign * total, "party")
    ]
    for share in shares:
        # Another country's tax is part of the cost.
        tax = Decimal(0) if share.regime == "foreign" else share.tax
        postings.append(Posting(account, sign * (share.net + share.tax - tax), "net", share.rate))
        postings.append(Posting(vat, sign * tax, "tax", share.rate))
        if share.regime == "reverse-charged":
            postings.append(Posting(accounts.REVERSE_CHARGED_VAT, -tax, "tax", share.rate))
    gap = gap_of(total, shares)
    if gap * total > 0:
        postings.append(Posting(account, sign * gap, "untaxed"))
    else:  # A deposit or a voucher, which is neither a cost nor a gain.
        postings.append(Posting(accounts.WAITING, sign * gap, "taken-off"))
    return [each for each in postings if each.amount]
