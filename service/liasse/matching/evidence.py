"""What, beside the amount, ties a bank line to a paper."""

import re
from dataclasses import dataclass
from functools import cached_property

from liasse.matching.labels import amounts_in, telling_words
from liasse.matching.sides import BankLine, Payable
from liasse.models.reconciliation import Reason

# In days. A monthly charge must not reach the paper of the month before, or of the one after.
MOST_DAYS_EARLY, MOST_DAYS_LATE = 120, 180
_EARLY = {"invoice": 10, "receipt": 31, "payslip": 12}
_LATE_BY_ITSELF = 20
_USUAL_TERM = 25
_LATE_PAY = 40
_CARD_EARLY, _CARD_LATE, _CARD_USUAL = 2, 10, 4
_SHORTEST_BRAND = 4
_SURE_REFERENCE = 6
_CASH = re.compile(r"\b(especes?|cash)\b")
_CARD = re.compile(r"\b(cb|carte|card|visa|mastercard)\b")
# Roughly, in euros. They only rule out a sum that cannot be the same one, converted.
_WORTH = {"EUR": 1, "USD": 0.9, "GBP": 1.17, "CHF": 1.05, "CAD": 0.66, "AUD": 0.6}
_RATE_SPREAD = 0.15


@dataclass(frozen=True)
class Evidence:
    line: BankLine
    paper: Payable

    @cached_property
    def days_after(self) -> int:
        return (self.line.paid_on - self.paper.date).days if self.paper.date else 0

    @cached_property
    def days_off(self) -> int:
        """From the day on which the payment was to be expected."""
        if not self.paper.date:
            return MOST_DAYS_LATE
        if self.paper.due_date and self.line.label.means != "card":
            return abs((self.line.paid_on - self.paper.due_date).days)
        return self.days_after if self.days_after >= 0 else -2 * self.days_after

    @cached_property
    def is_timely(self) -> bool:
        paper, means = self.paper, self.line.label.means
        if paper.kind == "receipt" and means in {"card", None}:
            return -_CARD_EARLY <= self.days_after <= _CARD_LATE
        if paper.kind == "payslip":
            latest = _LATE_PAY
        elif means in {"card", "direct-debit"} or paper.kind == "receipt" or not paper.due:
            term = (paper.due_date - paper.date).days if paper.due_date and paper.date else None
            usual = _USUAL_TERM if means == "direct-debit" else 0
            latest = (usual if term is None else max(term, 0)) + _LATE_BY_ITSELF
        else:
            latest = MOST_DAYS_LATE
        return -_EARLY[paper.kind] <= self.days_after <= latest

    @property
    def is_within_days(self) -> bool:
        """As a card's payment is of its ticket."""
        return bool(self.paper.date) and 0 <= self.days_after <= _CARD_USUAL

    @property
    def is_converted(self) -> bool:
        line, paper = self.line, self.paper
        if not {line.currency, paper.currency} <= _WORTH.keys():
            return False
        if line.label.amounts and paper.currency.lower() in line.label.words:
            return False  # It states the price, and that is another.
        ratio = line.amount * _WORTH[line.currency] / (paper.expected * _WORTH[paper.currency])
        return abs(ratio - 1) <= _RATE_SPREAD

    @property
    def is_printed(self) -> bool:
        """The paper shows the line's amount, though not as what was read to be due."""
        line, paper = self.line, self.paper
        is_on_the_day = bool(paper.date) and self.days_after >= 0 and self.days_off <= _CARD_USUAL
        if not (self.is_named and (self.is_cited or is_on_the_day)) or self.cites_another:
            return False
        # A smaller one may be any line of the paper, or an instalment.
        is_more = line.amount * paper.expected > 0 and abs(line.amount) > abs(paper.expected)
        may_be_due = (is_more or not paper.expected) and not paper.is_foreign_to(line)
        return may_be_due and abs(line.amount) in amounts_in(paper.text())

    @property
    def is_paid_in_cash(self) -> bool:
        text = self.paper.text()
        return bool(_CASH.search(text)) and not _CARD.search(text)

    @cached_property
    def name_share(self) -> float:
        return self.line.label.share_of(self.paper.party)

    @cached_property
    def is_on_paper(self) -> bool:
        """The label's name is not the seller's, but a brand, a marketplace or an employee."""
        words = telling_words(self.line.label.names)[:2]
        if not words or len("".join(words)) < _SHORTEST_BRAND:
            return False
        if self.line.label.share_of(self.paper.client) > 1 / 2:  # It is on all the papers.
            return False
        text = self.paper.text()
        found = [word for word in words if re.search(rf"\b{word}", text)]
        if len(found) == len(words):
            return True
        # What follows a brand is often its town. But one word of a party's name is not that name.
        is_brand = found == [words[0]] and len(words[0]) > _SHORTEST_BRAND
        is_personal = self.paper.kind == "payslip" or self.line.label.means == "transfer"
        return is_brand and not is_personal

    @cached_property
    def is_cited(self) -> bool:
        """A short number may be a date or a cheque's, and counts only beside the name."""
        label, paper = self.line.label, self.paper
        if paper.reference in label.references and len(paper.reference) >= _SURE_REFERENCE:
            return not re.fullmatch(r"20\d\d[01]\d|[01]\d20\d\d", paper.reference) or self.is_named
        is_hinted = paper.reference in label.references or label.cites_end_of(paper.number)
        return is_hinted and self.is_named and not self.cites_another

    @property
    def cites_another(self) -> bool:
        label, reference = self.line.label, self.paper.reference
        return reference not in label.references and label.cites_sibling_of(reference)

    @property
    def is_named(self) -> bool:
        return self.name_share > 0

    @property
    def reasons(self) -> tuple[Reason, ...]:
        found: dict[Reason, bool] = {
            "reference": self.is_cited,
            "name": self.is_named,
            "name-on-paper": not self.is_named and not self.is_cited and self.is_on_paper,
            "date": bool(self.paper.date) and self.is_timely,
        }
        return tuple(reason for reason, holds in found.items() if holds)
