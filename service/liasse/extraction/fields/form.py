"""The type and the fields together, from the page and from the XML that it may carry."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from rapidfuzz import fuzz

from liasse.extraction.classify import classify
from liasse.extraction.embedded_xml import EmbeddedInvoice
from liasse.extraction.entities.amounts import Figure, format_amount
from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.entities.find import FoundEntities
from liasse.extraction.fields.field import PAYABLE_TYPES, Field
from liasse.extraction.fields.labelled_amounts import LabelledAmount, labelled_amounts
from liasse.extraction.fields.number_and_dates import find_date_fields, find_number
from liasse.extraction.fields.parties import Parties
from liasse.extraction.fields.totals import Totals, TotalsFinder
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.transcript import Transcript

_DEBIT_REACH = 120
_COMPARED = frozenset({"number", "date", "total", "currency", "iban"})


@dataclass
class Form:
    kind: str
    fields: dict[str, Field] = field(default_factory=dict)
    sums: list[LabelledAmount] = field(default_factory=list)
    totals: Totals = field(default_factory=Totals)
    accounts: list[Entity] = field(default_factory=list)
    """The IBANs to pay into."""
    differences: dict[str, str] = field(default_factory=dict)
    """What the page says, for each field on which the XML says otherwise."""


def fill_form(
    transcript: Transcript, found: FoundEntities, embedded: EmbeddedInvoice | None
) -> Form:
    sums = labelled_amounts(transcript, found.figures)
    roles = {each.role for each in sums if each.weight > 0.5 or each.role == "gross"}
    form = Form(
        embedded.kind if embedded else classify(transcript, found.entities, roles), sums=sums
    )
    if form.kind in PAYABLE_TYPES:
        _fill_payable(form, transcript, found)
    if transcript.cells and form.kind in {*PAYABLE_TYPES, "bank-details"}:
        form.fields |= Parties(transcript, found.entities).fields(form.kind)
        form.accounts = _accounts(transcript, found.entities, form.kind)
        for account in form.accounts[:1]:
            form.fields["iban"] = Field(account.value, (account.start, account.end))
    for name, value in embedded.values.items() if embedded else ():
        _prefer(form, name, value, _place_of(name, value, transcript, found))
    return form


def _fill_payable(form: Form, transcript: Transcript, found: FoundEntities) -> None:
    dates = of_type(found.entities, "date")
    if number := find_number(transcript, form.kind, dates):
        form.fields["number"] = number
    form.fields |= find_date_fields(transcript, dates, number)
    form.totals = totals = TotalsFinder(form.sums, found.figures).totals()
    is_refund = totals.total is not None and totals.total.value < 0
    for name, figure in (("net", totals.net), ("tax", totals.tax), ("total", totals.total)):
        if figure:
            value = abs(figure.value) * (-1 if is_refund else 1)
            form.fields[name] = Field(format_amount(value), (figure.start, figure.end))
    if currency := _currency(transcript, totals.total, found):
        form.fields["currency"] = currency


def _currency(transcript: Transcript, total: Figure | None, found: FoundEntities) -> Field | None:
    if total and total.currency:
        return Field(total.currency, (total.start, total.end))
    beside_figures = Counter(figure.currency for figure in found.figures if figure.currency)
    # In lower case, "mad" and "ron" are only words.
    signs = [
        each
        for each in found.currency_signs
        if not transcript.text[each[0] : each[1]].islower() or each[2] == "EUR"
    ]
    for code, _ in (beside_figures or Counter(each[2] for each in signs)).most_common(1):
        return next(Field(code, each[:2]) for each in found.currency_signs if each[2] == code)
    return None


def _accounts(transcript: Transcript, entities: list[Entity], kind: str) -> list[Entity]:
    """Without the customer's own, which a notice of direct debit quotes."""
    ibans = sorted(of_type(entities, "iban"), key=lambda each: each.check == "invalid")
    return [
        each
        for each in ibans
        if kind == "bank-details"
        or "debit" not in transcript.meanings_in(max(0, each.start - _DEBIT_REACH), each.start)
    ]


def _place_of(
    name: str, value: str, transcript: Transcript, found: FoundEntities
) -> tuple[int, int] | None:
    if name in {"net", "tax", "total"}:
        same = (each for each in reversed(found.figures) if abs(each.value) == abs(Decimal(value)))
        return next(((each.start, each.end) for each in same), None)
    if name == "currency":
        return next((each[:2] for each in found.currency_signs if each[2] == value), None)
    for entity in found.entities:
        if entity.value == value:
            return entity.start, entity.end
    start = transcript.folded.find(fold(value))
    return (start, start + len(value)) if start >= 0 else None


def _prefer(form: Form, name: str, value: str, place: tuple[int, int] | None) -> None:
    read = form.fields.get(name)
    if read and _agree(name, read.value, value):
        place = read.span
    # If the XML's value is printed somewhere, the rules may just have picked another.
    elif (
        read
        and name in _COMPARED
        and (not place or (name == "total" and form.totals.should_add_up))
    ):
        form.differences[name] = read.value
    form.fields[name] = Field(value, place, "embedded-xml")


def _agree(name: str, read: str, embedded: str) -> bool:
    if name in {"seller", "buyer"}:
        return fuzz.partial_ratio(alphanumeric(read), alphanumeric(embedded)) > 85
    if name == "number":
        return alphanumeric(read) in alphanumeric(embedded) or alphanumeric(
            embedded
        ) in alphanumeric(read)
    return read.lstrip("-") == embedded.lstrip("-")
