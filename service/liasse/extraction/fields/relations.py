"""How an amount would stand to those already chosen, were it the total, tax, net or amount due."""

from collections.abc import Iterator
from decimal import Decimal

from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES
from liasse.extraction.fields.sums import CASH_ROUNDING, Sums
from liasse.extraction.fields.tax_rates import CENT
from liasse.extraction.scoring import graded, holding

OWN_ROLES = {
    "total": {*TOTAL_ROLES, "rounded", "amount"},
    "tax": {"tax"},
    "net": {"net", "subtotal"},
    "amountDue": {"due"},
}
_PROOFS_OF_A_TOTAL = {"is something plus tax", "gross by rate", "ends a block"}
_PROOFS_OF_A_TOTAL |= {"sum of the rows above", "is paid less change"}
ADDS_UP, IMPOSSIBLE = "adds up", "impossible"
ADJUSTMENTS = ("fee", "discount", "tip", "rounding", "deposit")
"""What may stand between net plus tax and the total."""


def as_total(sums: Sums, value: Decimal) -> list[str]:
    return holding(adds_up=sums.arithmetic.get(value, set()) & _PROOFS_OF_A_TOTAL)


def as_tax(sums: Sums, tax: Decimal, total: Decimal | None) -> Iterator[str]:
    if not total:
        return
    if tax > total / 2:
        yield IMPOSSIBLE
        return
    yield graded("share of total", float(tax / total), 0.0001, 0.015, 0.1, 0.175, 0.22)
    rest = total - tax
    if sums.is_at_a_known_rate(rest, tax):
        yield "at a known rate of the rest"
    nets = {*sums.printed, *sums.summed_nets}
    if tax and (net := next((each for each in within_a_cent(rest) if each in nets), None)):
        yield ADDS_UP
        yield from (f"the rest is {role}" for role in sums.roles.get(net, ()))
    if not tax and total in sums.values_of("net", "subtotal"):
        yield "zero, and the net is the total"
    subtotals = sums.values_of("net", "subtotal")
    if tax and any(abs(rest - net) in sums.values_of(*ADJUSTMENTS) - {0} for net in subtotals):
        yield "adds up with a fee"
    if any(tax and tax < whole < total and total - whole in nets for whole in sums.summed_taxes):
        yield "a greater sum adds up"


def as_net(sums: Sums, net: Decimal, total: Decimal | None, tax: Decimal | None) -> Iterator[str]:
    if not total:
        return
    gap = abs(total - net - (tax or 0))
    is_named = sums.roles.get(net, set()) & {*OWN_ROLES["net"], "base"} or net in sums.summed_nets
    if (tax and net >= total) or not (is_named or gap <= CASH_ROUNDING or gap in sums.printed):
        yield IMPOSSIBLE
        return
    taxed = "taxed" if tax else "untaxed"
    yield graded(f"{taxed}, share of total", float(net / total), 0.5, 0.75, 0.9999, 1.0001)
    if gap <= CASH_ROUNDING:
        yield f"{taxed}, {'exact' if gap <= CENT else 'rounded'}"
        yield from holding(adds_up=tax is not None)
        yield from (f"{taxed}, adds up as {role}" for role in sums.roles.get(net, ()))
    else:
        yield from (f"gap is {role}" for role in sums.roles.get(gap, ()))
        yield from holding(gap_is_printed=gap in sums.printed)
    if tax and sums.is_at_a_known_rate(net, tax):
        yield "bears the tax at a known rate"


def as_due(sums: Sums, due: Decimal, total: Decimal | None) -> Iterator[str]:
    if not total:
        return
    if due == total:
        yield IMPOSSIBLE
        return
    yield "under the total" if due < total else "over the total"
    yield "differs by a printed amount" if abs(total - due) in sums.printed else "unexplained"
    for role in sums.roles.get(abs(total - due), ()):
        yield f"differs by {role}"
        yield from holding(adds_up=role in {"deposit", "paid", "previous"})


def within_a_cent(value: Decimal) -> tuple[Decimal, ...]:
    return value, value + CENT, value - CENT
