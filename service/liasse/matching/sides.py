"""The two sides of a match, and the matches. Sums are in cents, signed as the bank shows them."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from liasse.extraction.folding import alphanumeric
from liasse.matching.labels import Label, name_words
from liasse.models.reconciliation import Reason

Kind = Literal["invoice", "receipt", "payslip"]
PAYROLL = "#payroll"
"""Stands for the party of every payslip."""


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

    @property
    def deposit(self) -> int:
        return self.total - self.expected

    @cached_property
    def amounts(self) -> set[int]:
        """Any of them may settle it."""
        return {self.expected, self.total, *self.other_readings}

    @cached_property
    def reference(self) -> str:
        return alphanumeric(self.number)

    @cached_property
    def party_key(self) -> str:
        return PAYROLL if self.kind == "payslip" else "".join(name_words(self.party))

    def is_foreign_to(self, line: BankLine) -> bool:
        return bool(self.currency and line.currency) and self.currency != line.currency


@dataclass(frozen=True)
class Match:
    papers: tuple[Payable, ...]
    reasons: tuple[Reason, ...]


@dataclass(frozen=True)
class Matching:
    matches: dict[BankLine, Match]
    suggestions: dict[BankLine, list[Payable]]
    """For a line with no match, the open papers that a person should look at first."""

    def left_to_pay(self, papers: Iterable[Payable]) -> dict[Payable, int]:
        """Those that are not settled, with what remains of each."""
        left = {paper: paper.expected for paper in papers}
        for line, match in self.matches.items():
            may_be_part = len(match.papers) == 1 and {"part", "person"} & set(match.reasons)
            for paper in (each for each in match.papers if each in left):
                if "deposit" in match.reasons or line.amount == paper.deposit != paper.due:
                    continue
                left[paper] -= line.amount
                is_short = left[paper] * paper.expected > 0 and line.amount != paper.total
                if not (may_be_part and is_short) or paper.is_foreign_to(line):
                    del left[paper]
        return left
