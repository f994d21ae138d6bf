"""The two sides of a match, and a match. Sums are in cents, signed as the bank shows them."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from liasse.extraction.folding import alphanumeric
from liasse.matching.labels import Label, name_words
from liasse.models.reconciliation import Reason

Kind = Literal["invoice", "receipt", "payslip"]


@dataclass(frozen=True, eq=False)
class BankLine:
    date: datetime.date
    label: Label
    amount: int
    currency: str = ""

    @cached_property
    def paid_on(self) -> datetime.date:
        return self.label.purchase_day(self.date)


@dataclass(frozen=True, eq=False)
class Payable:
    """A paper for which money moves, either way."""

    kind: Kind
    party: str
    total: int
    due: int
    """After deposits and earlier balances. It is 0 on a paper that says that it is paid."""
    date: datetime.date | None = None
    due_date: datetime.date | None = None
    number: str = ""
    currency: str = ""
    client: str = ""
    """Whose paper it is."""
    other_readings: tuple[int, ...] = ()
    """Of an amount that is in doubt."""
    text: Callable[[], str] = str
    """Folded. It costs a reading of the whole result, so it is asked for last."""

    @property
    def expected(self) -> int:
        return self.due or self.total

    @cached_property
    def reference(self) -> str:
        return alphanumeric(self.number)

    @cached_property
    def party_key(self) -> str:
        return "payroll" if self.kind == "payslip" else "".join(name_words(self.party))

    def is_foreign_to(self, line: BankLine) -> bool:
        return bool(self.currency and line.currency) and self.currency != line.currency


@dataclass(frozen=True)
class Match:
    papers: tuple[Payable, ...]
    reasons: tuple[Reason, ...]
