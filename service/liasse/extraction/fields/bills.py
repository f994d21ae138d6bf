"""The fields that invoices, credit notes and receipts share."""

from liasse.extraction.fields.accounts import find_iban, payee_accounts
from liasse.extraction.fields.currency import find_currency
from liasse.extraction.fields.dates import Dates
from liasse.extraction.fields.number import find_number
from liasse.extraction.fields.taxes import taxes_by_rate
from liasse.extraction.fields.totals import find_totals
from liasse.extraction.fields.utility_bill import is_utility_bill
from liasse.extraction.lines.find import find_lines
from liasse.extraction.paper_type import COMMON_FIELDS, PageValues, Paper, given
from liasse.extraction.parties.find import find_parties
from liasse.extraction.people.labelled import cast_as, private_persons
from liasse.extraction.sale_values import with_people
from liasse.models.fields import ValueType
from liasse.models.sale import SaleFacts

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
_MOST_CHARACTERS_AN_AMOUNT = 700
_MOST_PAGES_WITH_NO_LABEL = 10  # Beyond, tables with no total, net or tax are a report's.
MAIN_FIELDS = ("seller", "date", "total")


def has_sums(paper: Paper) -> bool:
    """Amounts with a label, or a few of them, on more rows than prose would give them."""
    is_long = len(paper.transcript.page_spans) > _MOST_PAGES_WITH_NO_LABEL
    if not paper.money or (is_long and not paper.amount_roles):
        return False
    rows = len(paper.sums.rows)
    is_dense = rows * _MOST_CHARACTERS_AN_AMOUNT > len(paper.transcript.text)
    return (is_dense or paper.has_total) and (bool(paper.amount_roles) or rows > 2)


def extract(paper: Paper, paper_type: str) -> PageValues:
    number, dates = find_number(paper, paper_type), Dates(paper)
    issued = dates.issued(number)
    totals, accounts = find_totals(paper), payee_accounts(paper)
    fields = given(
        number=number,
        date=issued,
        dueDate=dates.due(issued),
        **find_parties(paper, paper_type),
        **totals.fields,
        currency=find_currency(paper, totals.total),
        iban=find_iban(paper, accounts),
    )
    lines, taxes = find_lines(paper, totals), taxes_by_rate(paper, totals)
    holders = cast_as("holder", private_persons(paper, fields.get("buyer")))
    facts = SaleFacts(traits={"utility-bill": is_utility_bill(paper)}) if holders else None
    values = PageValues(fields, totals, accounts, lines=lines, taxes=taxes, sale=facts)
    return with_people(paper, values, holders)
