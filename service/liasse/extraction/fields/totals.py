"""Total, tax, net and amount due, each chosen in the light of those before, and taxes by rate."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES
from liasse.extraction.fields.labels import is_all_terms, labels_above
from liasse.extraction.fields.sums import CASH_ROUNDING, Sums
from liasse.extraction.fields.surroundings import own_label, row_span
from liasse.extraction.fields.tax_rates import CENT, Rate, is_tax_on, sum_of
from liasse.extraction.scoring import Candidate, graded, holding
from liasse.models.fields import Reason, format_amount, format_number
from liasse.models.papers import TaxLine

if TYPE_CHECKING:
    from liasse.extraction.paper_type import Paper

_OWN_ROLES = {
    "total": {*TOTAL_ROLES, "rounded", "amount"},
    "tax": {"tax"},
    "net": {"net", "subtotal"},
    "amountDue": {"due"},
}
_FORETOLD_BY = {"net": {"tax"}, "amountDue": {"deposit", "previous", "paid"}}
_PROOFS_OF_A_TOTAL = {"is something plus tax", "gross by rate", "ends a block"}
_PROOFS_OF_A_TOTAL |= {"sum of the rows above", "is paid less change"}
_ADDS_UP, _IMPOSSIBLE = "adds up", "impossible"
_MOST_LINES_ABOVE = 12
_BETWEEN = ("fee", "discount", "tip", "rounding", "deposit")


@dataclass(frozen=True)
class Totals:
    total: Figure | None = None
    net: Figure | None = None
    tax: Figure | None = None
    should_add_up: bool = False
    """All three have plain labels, so a difference is the paper's and not a misreading."""
    fields: dict[str, TextField] = field(default_factory=dict)


def find_totals(paper: "Paper") -> Totals:
    sums = paper.sums
    total = _choose(paper, "total", lambda value: _as_total(sums, value))
    gross = _value(total)
    tax = _choose(paper, "tax", lambda value: _as_tax(sums, value, gross), total)
    levied = _value(tax)
    subtotals = sums.values_of("net", "subtotal")
    has_a_net = gross and levied and any(gross / 2 < each <= gross - levied for each in subtotals)
    net = _choose(
        paper,
        "net",
        lambda value: _as_net(sums, value, gross, levied),
        total,
        tax,
        can_be_absent=not has_a_net,
    )
    due = _choose(paper, "amountDue", lambda value: _as_due(sums, value, gross), total)
    if total and total.value.startswith("-"):
        net, tax = (each and _negative(each) for each in (net, tax))
    figures = [_figure(sums, each) for each in (total, net, tax)]
    should_add_up = all(each and _is_plainly_labelled(paper, each) for each in figures)
    if (
        total
        and net
        and tax
        and (gap := abs(_size(total) - _size(net) - _size(tax))) > CASH_ROUNDING
    ):
        should_add_up &= sums.roles.get(_size(total)) != {"due"}
        if gap not in sums.values_of(*_BETWEEN):
            net = net._replace(reasons=())
        if not _is_explained(sums, gap):
            total = total._replace(reasons=())  # Whoever has made the slip, it needs a look.
    chosen = {"net": net, "tax": tax, "total": total, "amountDue": due}
    fields = {name: each for name, each in chosen.items() if each}
    return Totals(figures[0], figures[1], figures[2], should_add_up, fields)


def _is_explained(sums: Sums, gap: Decimal) -> bool:
    """By one or two of the printed amounts, such as a fee and a discount."""
    values = {abs(each.value) for each in sums.figures}
    return gap in values or any(
        abs(gap - each) in values
        for each in values
        if each < gap or each in sums.values_of(*_BETWEEN)
    )


def _size(amount: TextField) -> Decimal:
    return abs(Decimal(amount.value))


def _value(amount: TextField | None) -> Decimal | None:
    return _size(amount) if amount else None


def _negative(amount: TextField) -> TextField:
    return amount._replace(value=format_amount(-_size(amount)))


def _figure(sums: Sums, amount: TextField | None) -> Figure | None:
    if amount is None:
        return None
    printed = (each for each in sums.figures if each[:2] == amount.span)
    return next(printed, Figure(*amount.span, Decimal(amount.value), None))


def _is_plainly_labelled(paper: "Paper", figure: Figure) -> bool:
    label = own_label(paper.transcript, figure.start)
    return bool(label and is_all_terms(paper.transcript, label))


def _choose(
    paper: "Paper",
    name: str,
    relations: Callable[[Decimal], Iterable[str]],
    *premises: TextField | None,
    can_be_absent: bool = True,
) -> TextField | None:
    sums = paper.sums
    options = dict(sums.features)
    summed = {"tax": sums.summed_taxes, "net": sums.summed_nets}.get(name, {})
    for value, (whole, parts) in summed.items():
        roles = sorted({sums.role(each) or "no role" for each in parts})
        own = [graded("parts", len(parts), 3, 4), f"parts are {' + '.join(roles)}"]
        options[whole] = ["summed", *own, *(f"summed, {each}" for each in sums.of_value(value))]
    related = {value: list(relations(value)) for value in {abs(each.value) for each in options}}
    candidates = [
        _candidate(
            figure,
            [*features, *related[abs(figure.value)]],
            _reasons(sums, name, figure, related[abs(figure.value)]),
        )
        for figure, features in options.items()
        if _IMPOSSIBLE not in related[abs(figure.value)]
    ]
    present = set().union(*sums.roles.values())
    absence = [f"a {role}" for role in present & (_OWN_ROLES[name] | _FORETOLD_BY.get(name, set()))]
    absence += [f"premise {index} missing" for index, each in enumerate(premises) if not each]
    return paper.choose(name, candidates, absence, premises, can_be_absent=can_be_absent)


def find_amount(paper: "Paper", question: str, labels: set[str]) -> TextField | None:
    """One that only a label and its place can tell, on a paper that is not a bill."""
    named = {f"{side}: {label}" for side in ("left", "far left", "above") for label in labels}
    options = paper.sums.features
    labelled = [figure for figure, features in options.items() if named.intersection(features)]
    candidates = [
        _candidate(
            figure,
            features
            + holding(
                first_so_labelled=figure in labelled[:1], last_so_labelled=figure in labelled[-1:]
            ),
            ["labelled"] if figure in labelled else [],
        )
        for figure, features in options.items()
    ]
    return paper.choose(question, candidates)


def _candidate(figure: Figure, features: list[str], reasons: list[Reason]) -> Candidate:
    value, key = format_amount(figure.value), format_amount(abs(figure.value))
    return Candidate(value, (figure.start, figure.end), features, reasons, key)


def _reasons(sums: Sums, name: str, figure: Figure, relations: list[str]) -> list[Reason]:
    reasons: dict[Reason, bool] = {
        "adds-up": _ADDS_UP in relations,
        "labelled": bool(sums.roles.get(abs(figure.value), set()) & _OWN_ROLES[name]),
        "repeated": sums.printed[abs(figure.value)] > 1,
    }
    return [reason for reason, holds in reasons.items() if holds]


def _as_total(sums: Sums, value: Decimal) -> list[str]:
    return holding(adds_up=sums.arithmetic.get(value, set()) & _PROOFS_OF_A_TOTAL)


def _as_tax(sums: Sums, tax: Decimal, total: Decimal | None) -> Iterator[str]:
    if not total:
        return
    if tax > total / 2:
        yield _IMPOSSIBLE
        return
    yield graded("share of total", float(tax / total), 0.0001, 0.015, 0.1, 0.175, 0.22)
    rest = total - tax
    if sums.is_at_a_known_rate(rest, tax):
        yield "at a known rate of the rest"
    nets = {*sums.printed, *sums.summed_nets}
    if tax and (net := next((each for each in _around(rest) if each in nets), None)):
        yield _ADDS_UP
        yield from (f"the rest is {role}" for role in sums.roles.get(net, ()))
    if not tax and total in sums.values_of("net", "subtotal"):
        yield "zero, and the net is the total"
    subtotals = sums.values_of("net", "subtotal")
    if tax and any(abs(rest - net) in sums.values_of(*_BETWEEN) - {0} for net in subtotals):
        yield "adds up with a fee"
    if any(tax and tax < whole < total and total - whole in nets for whole in sums.summed_taxes):
        yield "a greater sum adds up"


def _as_net(sums: Sums, net: Decimal, total: Decimal | None, tax: Decimal | None) -> Iterator[str]:
    if not total:
        return
    gap = abs(total - net - (tax or 0))
    is_named = sums.roles.get(net, set()) & {*_OWN_ROLES["net"], "base"} or net in sums.summed_nets
    if (tax and net >= total) or not (is_named or gap <= CASH_ROUNDING or gap in sums.printed):
        yield _IMPOSSIBLE
        return
    taxed = "taxed" if tax else "untaxed"
    yield graded(f"{taxed}, share of total", float(net / total), 0.5, 0.75, 0.9999, 1.0001)
    if gap <= CASH_ROUNDING:
        yield f"{taxed}, {'exact' if gap <= CENT else 'rounded'}"
        yield from [_ADDS_UP] * (tax is not None)
        yield from (f"{taxed}, adds up as {role}" for role in sums.roles.get(net, ()))
    else:
        yield from (f"gap is {role}" for role in sums.roles.get(gap, ()))
        yield from holding(gap_is_printed=gap in sums.printed)
    if tax and sums.is_at_a_known_rate(net, tax):
        yield "bears the tax at a known rate"


def _as_due(sums: Sums, due: Decimal, total: Decimal | None) -> Iterator[str]:
    if not total:
        return
    if due == total:
        yield "is the total"
        return
    yield "under the total" if due < total else "over the total"
    yield "differs by a printed amount" if abs(total - due) in sums.printed else "unexplained"
    for role in sums.roles.get(abs(total - due), ()):
        yield f"differs by {role}"
        yield from [_ADDS_UP] * (role in {"deposit", "paid", "previous"})


def _around(value: Decimal) -> tuple[Decimal, ...]:
    return value, value + CENT, value - CENT


def _is_given_as_a_rate(paper: "Paper", rate: Rate) -> bool:
    transcript = paper.transcript
    above = islice(labels_above(transcript, rate.start, rate.end), _MOST_LINES_ABOVE)
    titles = (transcript.meanings_in(cell.start, cell.end) for cell in above)
    return transcript.text[rate.end - 1] == "%" or any(
        {"tax", "tax-rate"} & each for each in titles
    )


def taxes_by_rate(paper: "Paper", totals: Totals) -> list[TaxLine]:
    """Only those that add up to the paper's tax."""
    if totals.tax is None:
        return []
    tax, net = abs(totals.tax.value), totals.net
    fitting = (
        [(line.rate.value, line.tax, line.net) for line in lines]
        for lines in paper.sums.breakdowns
        if sum_of([line.tax for line in lines]).value in _around(tax)
    )
    # A single rate may be printed on the lines alone.
    single = (
        [(rate.value, totals.tax, net)]
        for rate in paper.sums.rates
        if net and _is_given_as_a_rate(paper, rate)
        if is_tax_on(abs(net.value), tax, rate.value)
    )
    rows = next(fitting, None) or next(single, [])
    sign = -1 if totals.total and totals.total.value < 0 else 1
    lines = []
    bases = [base for *_, base in rows if base]
    for rate, part, base in rows:
        # Away from its tax, an amount may fit the rate by chance.
        is_beside = base and row_span(paper.transcript, base.start) == row_span(
            paper.transcript, part.start
        )
        base = base if is_beside or len(bases) == len(rows) else None
        page, box = paper.transcript.locate(part.start, part.end)
        base = base or (net if len(rows) == 1 else None)
        amounts = {"net": base, "tax": part}
        cells = {name: format_amount(sign * abs(f.value)) for name, f in amounts.items() if f}
        lines.append(TaxLine(rate=format_number(rate), page=page, box=box, **cells))
    return lines
