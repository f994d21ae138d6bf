"""Net, tax and total: labels propose, and arithmetic decides."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES, LabelledAmount
from liasse.extraction.fields.tax_rates import is_rate, sum_of

_ROLE_SCORES = {"gross": 4.0, "rounded": 4.0, "total": 3.0, "due": 2.8, "net": 0.6, "subtotal": 0.5}
_CENT = Decimal("0.01")
_SLACK = (0 * _CENT, _CENT, -_CENT)
CASH_ROUNDING = 5 * _CENT
# Totals come last. This bounds the work on a statement with thousands of labelled lines.
_MOST_OF_A_ROLE = 25


@dataclass(frozen=True)
class Totals:
    total: Figure | None = None
    net: Figure | None = None
    tax: Figure | None = None
    should_add_up: bool = False
    """All three have plain labels, so a difference is the paper's and not a misreading."""


class TotalsFinder:
    def __init__(self, sums: list[LabelledAmount], figures: list[Figure]) -> None:
        self._by_role: dict[str, list[LabelledAmount]] = defaultdict(list)
        for each in sums:
            self._by_role[each.role].append(each)
        self._printed = {abs(figure.value): figure for figure in figures if not figure.is_whole}
        self._nets = self._net_readings()
        self._taxes = self._tax_readings()

    def _of(self, *roles: str) -> list[LabelledAmount]:
        return [each for role in roles for each in self._by_role[role][-_MOST_OF_A_ROLE:]]

    def _net_readings(self) -> list[LabelledAmount]:
        """Each net line, and the sum of the lines where there is one for each rate."""
        lines = sorted(self._of("net", "subtotal"), key=_rank, reverse=True)
        rates = [each for each in self._of("net") if each.is_direct and not each.says_total]
        if len(rates) > 1:
            lines.append(rates[0]._replace(figure=sum_of([each.figure for each in rates])))
        return lines

    def _tax_readings(self) -> list[LabelledAmount]:
        """Each tax line, and the sum of the lines where there is one for each rate."""
        lines = sorted(self._of("tax"), key=_rank, reverse=True)
        place = sum(each.says_total and each.is_direct for each in lines)
        for weight in sorted({each.weight for each in lines}):
            rates = [each.figure for each in lines if each.weight == weight and not each.says_total]
            distinct = list({abs(each.value): each for each in rates}.values())
            # Two equal lines are two rates, or one line given twice.
            readings = [(rates, False), (distinct, weight == 1)]
            # Levies are called taxes too, and come before the VAT that is charged on them.
            readings += [(rates[:count], False) for count in (2, 3) if count < len(rates)]
            for parts, is_likely in readings:
                if len(parts) > 1:
                    whole = LabelledAmount("tax", sum_of(parts), weight, False)
                    lines.insert(place if is_likely else len(lines), whole)
        return lines

    def totals(self) -> Totals:
        total = self._total()
        if total is None:
            return Totals()
        if proven := self._split(abs(total.figure.value)):
            return Totals(total.figure, *proven, should_add_up=True)
        for fee in self._of("adjustment"):
            if not any(each.is_direct for each in self._nets) and (
                proven := self._split(total.value - fee.value)
            ):
                return Totals(total.figure, *proven)
        net = next((each for each in self._nets if each.is_direct), None)
        tax = next(
            (each for each in self._taxes if each.is_direct and each.value < total.value), None
        )
        if net and tax and tax.value and _includes_tax(net, tax, total):
            net = None
        if net and not tax and (net.role != "net" or net.value > total.value):
            net = None
        is_plain = bool(net and tax and total.is_direct and total.role != "due")
        return Totals(
            total.figure, net.figure if net else None, tax.figure if tax else None, is_plain
        )

    def _total(self) -> LabelledAmount | None:
        candidates = [
            each
            for each in self._of(*_ROLE_SCORES)
            if each.role in {*TOTAL_ROLES, "rounded"} or each.is_direct
        ]
        scores = {
            value: self._support(value, candidates) for value in {c.value for c in candidates}
        }
        best = max(
            candidates,
            key=lambda each: (
                scores[each.value] + _ROLE_SCORES[each.role] * each.weight,
                each.value,
                each.figure,
            ),
            default=None,
        )
        if best is None or best.role in {"net", "subtotal"}:
            paid = self._paid()
            fallback = [each for each in self._of("paid", *_ROLE_SCORES) if each.value in paid]
            fallback += self._of("amount")[-1:]  # All that a card slip says.
            return fallback[0] if fallback else best if not self._taxes else None
        if self._by_role["rounding"] or self._by_role["rounded"]:
            later = (
                each
                for each in self._of("rounded", "rounding", "total", "gross", "due", "net", "paid")
                if each.figure > best.figure
            )
            rounded = (
                each
                for each in later
                if each.value % CASH_ROUNDING == 0 != best.value % CASH_ROUNDING
            )
            return next(
                (each for each in rounded if abs(each.value - best.value) < CASH_ROUNDING), best
            )
        return best

    def _paid(self) -> set[Decimal]:
        changes = [each.value for each in self._of("change")] or [Decimal()]
        return {paid.value - change for paid, change in product(self._of("paid"), changes)}

    def _support(self, value: Decimal, candidates: list[LabelledAmount]) -> float:
        same = [each for each in candidates if each.value == value]
        others = {each.value for each in candidates if each.role not in {"net", "subtotal"}}
        taxes = {each.value for each in self._taxes if each.value}
        nets = {each.value for each in self._nets}
        due = {each.value for each in self._of("due")}
        last = max(each.figure.start for each in same)
        changes = [
            each.value for each in self._of("adjustment") if each.value and each.figure.start < last
        ]
        evidence = (
            (0.3, len(same) > 1),
            (2.5, any(value - tax + slack in nets for tax in taxes for slack in _SLACK)),
            (1.0, value in nets and any(not each.value for each in self._taxes) and not taxes),
            (2.0, any(value - paid.value in due for paid in self._of("paid") if paid.value)),
            (0.8, any(value - tax in self._printed for tax in taxes)),
            (2.5 if self._by_role["change"] else 0.5, value in self._paid()),
            (1.5, any(value + sign * each in others for each in changes for sign in (1, -1))),
            (-3.0, any(value + tax in others for tax in taxes)),
            (-3.0, value in taxes or value == 0),
        )
        return sum(points for points, holds in evidence if holds)

    def _split(self, total: Decimal) -> tuple[Figure, Figure] | None:
        """A net and a tax that make the total, at least one of them labelled."""
        for slack in (_CENT, CASH_ROUNDING):
            for tax, net in product(self._taxes, self._nets):
                is_likely = (net.is_direct and tax.is_direct) or is_rate(tax.value, net.value)
                if abs(net.value + tax.value - total) <= slack and is_likely:
                    return net.figure, tax.figure
        for tax in self._taxes:
            if (
                tax.value
                and is_rate(tax.value, total - tax.value)
                and (rest := self._printed.get(total - tax.value))
            ):
                return rest, tax.figure
        for net in self._nets if not any(each.is_direct for each in self._taxes) else ():
            rest = self._printed.get(total - net.value)
            if rest and net.role == "net" and is_rate(abs(rest.value), net.value):
                return net.figure, rest
        return None


def _includes_tax(net: LabelledAmount, tax: LabelledAmount, total: LabelledAmount) -> bool:
    """A shop's subtotal does: it equals the total, or the tax is only noted after the total."""
    is_noted_after = net.role == "subtotal" and net.figure < total.figure < tax.figure
    return is_noted_after or abs(net.value - total.value) <= CASH_ROUNDING


def _rank(each: LabelledAmount) -> tuple[float, bool, bool, int]:
    return each.weight, each.says_total, each.role == "net", each.figure.start
