"""A bank statement."""

from liasse.extraction.fields.accounts import find_iban, ibans_in
from liasse.extraction.fields.currency import find_currency
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, PaperType, given
from liasse.extraction.statements import values
from liasse.models.fields import ValueType

_FIELDS: dict[str, ValueType] = {
    "iban": "iban",
    "currency": "currency",
    "openingBalance": "amount",
    "closingBalance": "amount",
}
_FEWEST_UNPROVED_LINES = 3


def _extract(paper: Paper, _: str) -> PageValues:
    statement = paper.statement
    transactions, ledger = values.transactions_of(statement)
    # An account in a transaction's label is somebody else's.
    own_accounts = [
        each for each in ibans_in(paper) if not values.is_among_lines(statement, each.start)
    ]
    fields = given(
        number=values.number_of(statement),
        date=values.closing_day(statement),
        iban=find_iban(paper, own_accounts[:1]),
        currency=find_currency(paper, None),
        openingBalance=values.balance_field(statement, statement.opening),
        closingBalance=values.balance_field(statement, statement.closing),
    )
    return PageValues(fields, transactions=transactions, ledger=ledger)


def _proves_itself(paper: Paper) -> bool:
    """It adds up, or has all that it takes to: both balances, and lines in a bank's columns."""
    if not paper.may_be_a_statement:
        return False
    table = paper.statement_table
    if not table.balances or not (table.lines or table.headings):
        return False
    statement = paper.statement
    if statement.adds_up:
        return len(statement.movements) > (0 if table.headings else 1)
    roles = {role for each in table.headings.values() for role in each.roles}
    has_columns = {"debit", "credit"} <= roles or "balance" in roles
    has_lines = len(statement.movements) >= _FEWEST_UNPROVED_LINES
    return statement.gap is not None and has_columns and has_lines


BANK_STATEMENT = PaperType(
    "bank-statement",
    position=8,
    fields=COMMON_FIELDS | _FIELDS,
    extract=_extract,
    may_be_untitled=lambda paper: bool(paper.transcript.terms("opening", "closing", "balance")),
    proves_itself=_proves_itself,
    main_fields=("openingBalance", "closingBalance"),
    released_as="other",
)
