"""A bill's total, parted by rate of VAT, and what a folder's rates come to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from liasse.books.bills import Bill, in_cents
from liasse.extraction.fields.sums import CASH_ROUNDING
from liasse.models.books import Regime, Side, VatTotal
from liasse.models.fields import format_amount, format_number
from liasse.models.papers import PaperSummary, ResultPaper, TaxLine

_ZERO, _STANDARD_RATE = Decimal(0), Decimal(20)
_MAINLAND_RATES = tuple(map(Decimal, ("20", "10", "5.5", "2.1")))
_FRENCH_RATES = {*_MAINLAND_RATES, *map(Decimal, ("13", "8.5", "1.75", "1.05", "0.9", "0"))}
_RATE_TOLERANCE = Decimal("0.02")


@dataclass(frozen=True)
class Share:
    """The part of a bill at one rate; None if that cannot be told. A refund's is negative."""

    rate: Decimal | None
    net: Decimal
    tax: Decimal
    regime: Regime = "charged"


def shares_of(bill: Bill) -> list[Share]:
    """They may fall short of the total, or exceed it, by more than rounding: see `gap_of`."""
    if not (total := bill.total):
        return []
    sign = Decimal(1).copy_sign(total)
    shares = _printed_shares(bill.paper) or [_one_share(bill.paper, abs(total))]
    # Some print the tax that they leave to the buyer, and keep it out of the total.
    is_left_out = bill.mentions_reverse_charge and sum(each.net for each in shares) == abs(total)
    if is_left_out or not any(each.tax for each in shares):
        shares = [_untaxed(bill, abs(total), shares)]
    shares = [
        replace(each, net=sign * each.net, tax=sign * each.tax, regime=_regime(bill, each))
        for each in shares
    ]
    if abs(gap := gap_of(total, shares)) <= CASH_ROUNDING:
        shares[0] = replace(shares[0], net=shares[0].net + gap)
    return shares


def gap_of(total: Decimal, shares: list[Share]) -> Decimal:
    """What the total holds beside the shares: disbursements, a tip, a deposit taken off."""
    paid_tax = sum(each.tax for each in shares if each.regime != "reverse-charged")
    return total - paid_tax - sum(each.net for each in shares)


def vat_by_rate(bills: Iterable[Bill]) -> list[VatTotal]:
    """Purchases, then sales, from the highest rate down. Currencies are never added together."""
    groups: dict[tuple[Side, str, Regime, Decimal | None], list[tuple[Bill, Share]]]
    groups = defaultdict(list)
    for bill in bills:
        for share in shares_of(bill):
            groups[bill.side, bill.currency, share.regime, share.rate].append((bill, share))
    totals = []
    for key in sorted(groups, key=lambda key: (*key[:3], key[3] is None, -(key[3] or 0))):
        (side, currency, regime, rate), members = key, groups[key]
        counted = {bill for bill, _ in members}
        totals.append(
            VatTotal(
                side=side,
                currency=currency,
                rate=None if rate is None else format_number(rate),
                regime=regime,
                net=format_amount(sum((share.net for _, share in members), _ZERO)),
                tax=format_amount(sum((share.tax for _, share in members), _ZERO)),
                paper_count=len(counted),
                to_check_count=sum(bill.paper.review == "to-check" for bill in counted),
            )
        )
    return totals


def _size(paper: PaperSummary, name: str) -> Decimal | None:
    return abs(in_cents(Decimal(value))) if (value := paper.value(name)) else None


def _printed_shares(paper: ResultPaper) -> list[Share]:
    """From its table of taxes, unless that disagrees with its tax, which may be a correction."""
    shares = [share for row in paper.taxes if (share := _share_in(row))]
    if sum(each.net + each.tax for each in shares) < 0:
        shares = [replace(each, net=-each.net, tax=-each.tax) for each in shares]
    net, tax = _size(paper, "net"), _size(paper, "tax")
    is_net_typed = paper.is_corrected("net") and "taxes" not in (paper.corrected_rows or ())
    if is_net_typed and net is not None and len(shares) == 1:
        shares = [replace(shares[0], net=net)]
    if not shares or tax is None:
        return [] if paper.is_corrected("tax") else shares
    shares.sort(key=lambda each: abs(each.tax), reverse=True)
    stray = tax - sum(each.tax for each in shares)
    is_same_tax = abs(stray) <= CASH_ROUNDING and bool(tax)
    return [replace(shares[0], tax=shares[0].tax + stray), *shares[1:]] if is_same_tax else []


def _share_in(row: TaxLine) -> Share | None:
    """Any two of its cells give the third."""
    rate, net, tax = (Decimal(cell) if cell else None for cell in (row.rate, row.net, row.tax))
    if net is None and rate and tax is not None:
        net = tax * 100 / rate
    if tax is None and rate is not None and net is not None:
        tax = net * rate / 100
    if net is None or tax is None:
        return None
    return Share(_rate_of(net, tax) if rate is None else rate, in_cents(net), in_cents(tax))


def _one_share(paper: PaperSummary, total: Decimal) -> Share:
    """Tax that the paper does not show is not deducted."""
    net, tax = _size(paper, "net"), _size(paper, "tax") or _ZERO
    net = total - tax if net is None else net
    return Share(_rate_of(net, tax), net, tax)


def _rate_of(net: Decimal, tax: Decimal) -> Decimal | None:
    fitting = (each for each in _MAINLAND_RATES if abs(net * each / 100 - tax) <= _RATE_TOLERANCE)
    return next(fitting, None) if tax else _ZERO


def _untaxed(bill: Bill, total: Decimal, shares: list[Share]) -> Share:
    """The buyer works out the tax that the supplier left to it, at the standard rate."""
    is_foreign_invoice = bill.is_from_abroad and bill.paper.type != "receipt"
    if bill.side == "purchase" and (bill.mentions_reverse_charge or is_foreign_invoice):
        return Share(
            _STANDARD_RATE, total, in_cents(total * _STANDARD_RATE / 100), "reverse-charged"
        )
    return Share(_ZERO, sum((each.net for each in shares), _ZERO), _ZERO)


def _regime(bill: Bill, share: Share) -> Regime:
    if share.regime != "charged" or bill.side == "sale" or not share.tax:
        return share.regime
    is_french = not bill.is_from_abroad if share.rate is None else share.rate in _FRENCH_RATES
    return "charged" if is_french else "foreign"
