"""Total, tax, net and amount due, each chosen in the light of those before."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labels import is_all_terms
from liasse.extraction.fields.relations import (
    ADDS_UP,
    ADJUSTMENTS,
    IMPOSSIBLE,
    OWN_ROLES,
    as_due,
    as_net,
    as_tax,
    as_total,
)
from liasse.extraction.fields.sums import CASH_ROUNDING, Sums
from liasse.extraction.fields.surroundings import own_label
from liasse.extraction.paper_type import Paper, Totals, given
from liasse.extraction.scoring import Candidate, graded, holding
from liasse.models.fields import Reason, format_amount

_FORETOLD_BY = {"net": {"tax"}, "amountDue": {"deposit", "previous", "paid"}}


def find_totals(paper: Paper) -> Totals:
    sums = paper.sums
    total = _choose(paper, "total", partial(as_total, sums))
    gross = _value(total)
    tax = _choose(paper, "tax", partial(as_tax, sums, total=gross), total)
    levied, subtotals = _value(tax), sums.values_of("net", "subtotal")
    has_a_net = gross and levied and any(gross / 2 < each <= gross - levied for each in subtotals)
    relations = partial(as_net, sums, total=gross, tax=levied)
    net = _choose(paper, "net", relations, total, tax, can_be_absent=not has_a_net)
    due = _choose(paper, "amountDue", partial(as_due, sums, total=gross), total)
    if total and total.value.startswith("-"):
        net, tax = (each and _negative(each) for each in (net, tax))
    figures = [_figure(sums, each) for each in (total, net, tax)]
    should_add_up = all(each and _is_plainly_labelled(paper, each) for each in figures)
    gap = abs(_size(total) - _size(net) - _size(tax)) if total and net and tax else Decimal()
    if total and net and gap > CASH_ROUNDING:
        # Whoever has made the slip, it needs a look.
        net = net if gap in sums.values_of(*ADJUSTMENTS) else net._replace(reasons=())
        total = total if _is_explained(sums, gap) else total._replace(reasons=())
        should_add_up &= sums.roles.get(_size(total)) != {"due"}
    fields = given(net=net, tax=tax, total=total, amountDue=due)
    return Totals(figures[0], figures[1], figures[2], should_add_up, fields)


def _is_explained(sums: Sums, gap: Decimal) -> bool:
    """By one or two of the printed amounts, such as a fee and a discount."""
    values, adjustments = {abs(each.value) for each in sums.figures}, sums.values_of(*ADJUSTMENTS)
    firsts = (each for each in values if each < gap or each in adjustments)
    return gap in values or any(abs(gap - each) in values for each in firsts)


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


def _is_plainly_labelled(paper: Paper, figure: Figure) -> bool:
    label = own_label(paper.transcript, figure.start)
    return bool(label and is_all_terms(paper.transcript, label))


def _choose(
    paper: Paper,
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
        if IMPOSSIBLE not in related[abs(figure.value)]
    ]
    present = set().union(*sums.roles.values())
    absence = [f"a {role}" for role in present & (OWN_ROLES[name] | _FORETOLD_BY.get(name, set()))]
    absence += [f"premise {index} missing" for index, each in enumerate(premises) if not each]
    return paper.choose(name, candidates, absence, premises, can_be_absent=can_be_absent)


def find_amount(paper: Paper, question: str, labels: set[str]) -> TextField | None:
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
        "adds-up": ADDS_UP in relations,
        "labelled": bool(sums.roles.get(abs(figure.value), set()) & OWN_ROLES[name]),
        "repeated": sums.printed[abs(figure.value)] > 1,
    }
    return [reason for reason, holds in reasons.items() if holds]
