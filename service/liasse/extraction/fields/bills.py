"""The fields that invoices, credit notes and receipts share."""

from collections import Counter

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.entities.entity import of_type
from liasse.extraction.fields.accounts import iban_field, payee_accounts
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.number_and_dates import find_date_fields, find_number
from liasse.extraction.fields.parties import Parties
from liasse.extraction.fields.totals import Totals, TotalsFinder
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper
from liasse.models.fields import ValueType, format_amount

FIELDS: dict[str, ValueType] = COMMON_FIELDS | {
    "dueDate": "date",
    "seller": "name",
    "buyer": "name",
    "net": "amount",
    "tax": "amount",
    "total": "amount",
    "currency": "currency",
    "iban": "iban",
    "amountDue": "amount",
    "sellerId": "reference",
    "buyerId": "reference",
}
MAIN_FIELDS = ("seller", "date", "total")


def fits_title(paper: Paper) -> bool:
    return bool(paper.amount_roles) or (paper.is_short and not paper.reads_like_a_letter)


def extract(paper: Paper, paper_type: str) -> PageValues:
    transcript, entities = paper.transcript, paper.found.entities
    dates = of_type(entities, "date")
    number = find_number(transcript, paper_type, dates)
    totals = TotalsFinder(paper.amounts, paper.found.figures).totals()
    accounts = payee_accounts(transcript, entities)
    fields = {
        "number": number,
        **find_date_fields(transcript, dates, number),
        **Parties(transcript, entities).seller_and_buyer(has_addressee=paper_type != "receipt"),
        **_amount_fields(totals),
        "currency": _currency(paper, totals.total),
        **iban_field(accounts),
    }
    return PageValues({name: each for name, each in fields.items() if each}, totals, accounts)


def _amount_fields(totals: Totals) -> dict[str, TextField]:
    """All three take the total's sign."""
    sign = -1 if totals.total and totals.total.value < 0 else 1
    return {
        name: TextField(format_amount(sign * abs(figure.value)), (figure.start, figure.end))
        for name, figure in (("net", totals.net), ("tax", totals.tax), ("total", totals.total))
        if figure
    }


def _currency(paper: Paper, total: Figure | None) -> TextField | None:
    if total and total.currency:
        return TextField(total.currency, (total.start, total.end))
    signs = paper.found.currency_signs
    counts = Counter(figure.currency for figure in paper.found.figures if figure.currency)
    # In lower case, "mad" and "ron" are only words.
    counts = counts or Counter(
        code
        for start, end, code in signs
        if code == "EUR" or not paper.transcript.text[start:end].islower()
    )
    for commonest, _ in counts.most_common(1):
        return next(
            TextField(code, (start, end)) for start, end, code in signs if code == commonest
        )
    return None
