"""Bank lines beside the papers that they pay, and what people decided about them."""

from typing import Literal

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.books import PaperAddress, Side
from liasse.models.fields import PaperTypeName, Place
from liasse.models.papers import Review

Reason = Literal[
    "person",
    "amount",
    "amount-due",
    "other-reading",
    "printed-amount",
    "sum",
    "net-of-credit",
    "deposit",
    "part",
    "foreign-amount",
    "converted",
    "reference",
    "name",
    "name-on-paper",
    "date",
    "only-one",
]


class PayablePaper(PaperAddress):
    """`amount` is what the bank should show: negative for a purchase. `page` is its first."""

    folder_hash: str
    file_name: str
    page: int
    type: PaperTypeName
    review: Review
    side: Side
    party: str
    number: str
    date: str | None
    due_date: str | None
    amount: str | None
    currency: str


class UnpaidPaper(PayablePaper):
    """`saysPaid` is true of a receipt, and of an invoice with nothing due."""

    remaining: str | None
    says_paid: bool


class ReconciledLine(Place):
    """A statement's line. `review` is its statement's; `isDecided` says that a person spoke."""

    id: str
    file_hash: str
    paper: int
    review: Review
    iban: str
    currency: str
    date: str | None
    label: str
    amount: str
    status: Literal["matched", "missing", "no-paper-needed"]
    pays: list[PayablePaper]
    reasons: list[Reason]
    suggestions: list[PayablePaper]
    is_decided: bool
    note: str


class Reconciliation(Model):
    """`unpaidElsewhere` are in the client's other folders."""

    transactions: list[ReconciledLine]
    unpaid: list[UnpaidPaper]
    unpaid_elsewhere: list[UnpaidPaper]


class Decision(Model):
    """Papers are named by digests, so that nothing of another document outlasts it here."""

    pays: list[str]
    refused: list[str]
    needs_no_paper: bool
    note: str
    timestamp: Timestamp
    by: Omittable[str] = None
    """The address that it came from."""
    user: Omittable[str] = None


class Decisions(Record):
    """`<hash>.links`, by the id of the bank line."""

    lines: dict[str, Decision]
