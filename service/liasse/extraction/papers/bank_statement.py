"""A bank statement."""

from liasse.extraction.fields.accounts import find_iban, ibans_in
from liasse.extraction.fields.currency import find_currency
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.surroundings import own_label
from liasse.extraction.fields.totals import find_amount
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.models.fields import ValueType

_FIELDS: dict[str, ValueType] = {
    "iban": "iban",
    "currency": "currency",
    "openingBalance": "amount",
    "closingBalance": "amount",
}


def _extract(paper: Paper, _: str) -> PageValues:
    fields = given(
        iban=find_iban(paper, ibans_in(paper)[:1]),
        currency=find_currency(paper, None),
        openingBalance=_balance(paper, "opening"),
        closingBalance=_balance(paper, "closing"),
    )
    return PageValues(fields)


def _balance(paper: Paper, which: str) -> TextField | None:
    balance = find_amount(paper, f"{which}Balance", {which, "balance"})
    if balance is None:
        return None
    label = own_label(paper.transcript, balance.span[0])
    if label and "overdrawn" in paper.transcript.meanings_in(label.start, label.end):
        balance = balance._replace(value=f"-{balance.value.lstrip('-')}")
    # A column or a kind of account may give it another sign, so a label is no reason to be sure.
    return balance._replace(reasons=())


BANK_STATEMENT = PaperType(
    "bank-statement",
    position=8,
    fields=COMMON_FIELDS | _FIELDS,
    extract=_extract,
    may_be_untitled=lambda paper: bool(paper.transcript.terms("opening", "closing", "balance")),
    main_fields=("openingBalance", "closingBalance"),
    released_as="other",
)
