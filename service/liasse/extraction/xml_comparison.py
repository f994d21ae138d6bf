"""An electronic invoice's values, placed on the pages and compared with what those say."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct
from rapidfuzz import fuzz

from liasse.einvoice.invoice import EInvoice, InvoiceXml, Values
from liasse.extraction.entities.accounts import is_iban
from liasse.extraction.fields.field import Span
from liasse.extraction.folding import alphanumeric
from liasse.extraction.locate import Locator
from liasse.extraction.paper_type import PageValues, Paper, PaperType
from liasse.models.fields import ValueType, format_amount
from liasse.models.problems import DocumentWarning

_COMPARED = frozenset({"number", "date", "total", "currency", "iban"})
_ALSO_DOUBTED = frozenset({"dueDate", "seller", "net", "tax", "amountDue"})
_SIGNED = frozenset({"net", "tax", "total", "due", "amount"})
_SAME_NAME = 85


class EmbeddedInvoice(NamedTuple):
    invoice: EInvoice
    pages: range
    """Those on which its sender printed it."""
    typeset: range = range(0)


class XmlValue(Struct, frozen=True):
    value: str
    span: Span | None
    page_says: str | None = None
    """Where the page surely gives another value."""
    is_sure: bool = True


def embedded_invoices(
    files: Sequence[InvoiceXml],
) -> tuple[list[EmbeddedInvoice], list[DocumentWarning]]:
    invoices, warnings = [], []
    for content, pages, typeset in files:
        from liasse.einvoice.parse import parse_invoice  # Most papers come without XML.

        try:
            if invoice := parse_invoice(content):
                invoices.append(EmbeddedInvoice(invoice, pages, typeset))
        except ValueError:
            warnings.append(DocumentWarning.of("xml-unreadable"))
    return invoices, warnings


def with_printed_sign(embedded: EmbeddedInvoice, paper: Paper, read: PageValues) -> EmbeddedInvoice:
    """XML gives a credit note's amounts as positive, and its page may print them negative."""
    invoice, printed = embedded.invoice, read.fields.get("total")
    total = Decimal(invoice.values.get("total", 0))
    if not (total and printed and Decimal(printed.value) == -total):
        return embedded
    if paper.transcript.cell_at(printed.span[0]).page not in embedded.pages:
        return embedded

    def negated(row: Values) -> Values:
        return row | {key: format_amount(-Decimal(row[key])) for key in row.keys() & _SIGNED}

    lines, taxes = (list(map(negated, rows)) for rows in (invoice.lines, invoice.taxes))
    signed = replace(invoice, values=negated(invoice.values), lines=lines, taxes=taxes)
    return embedded._replace(invoice=signed)


def compare_with_pages(
    embedded: EmbeddedInvoice, paper: Paper, paper_type: PaperType, page_values: PageValues
) -> dict[str, XmlValue]:
    locator, compared = Locator(paper.transcript, paper.found), {}
    for name, value in _field_values(embedded.invoice, page_values).items():
        if name not in paper_type.fields:
            continue
        value_type, read = paper_type.fields[name], page_values.fields.get(name)
        is_sound = value_type != "iban" or is_iban(value)
        if read and _agree(value_type, read.value, value):
            compared[name] = XmlValue(value, read.span, is_sure=is_sound)
            continue
        span = locator.span(value_type, value)
        # If the XML's value is printed somewhere, the rules may just have picked another.
        is_denied = span is None or (name == "total" and page_values.totals.should_add_up)
        if read and is_denied and paper.transcript.cell_at(read.span[0]).page in embedded.pages:
            page_says = read.value if name in _COMPARED else None
            differs = bool(page_says) or (read.is_sure and name in _ALSO_DOUBTED)
            compared[name] = XmlValue(value, span, page_says, is_sound and not differs)
        else:
            compared[name] = XmlValue(value, span, is_sure=is_sound)
    return compared


def _field_values(invoice: EInvoice, page_values: PageValues) -> Values:
    printed = {account.value for account in page_values.accounts}
    accounts = sorted(invoice.accounts, key=lambda account: account not in printed)
    more = {
        "seller": invoice.seller.get("name"),
        "buyer": invoice.buyer.get("name"),
        "iban": next(iter(accounts), None),
        "amountDue": invoice.values.get("due"),
        "sellerId": _identifier(invoice.seller),
        "buyerId": _identifier(invoice.buyer),
    }
    return invoice.values | {name: value for name, value in more.items() if value}


def _identifier(party: Values) -> str:
    return alphanumeric(party.get("registration") or party.get("vat", "")).upper()


def _agree(value_type: ValueType, read: str, embedded: str) -> bool:
    one, other = alphanumeric(read), alphanumeric(embedded)
    if value_type == "name":
        return fuzz.partial_ratio(one, other) > _SAME_NAME
    if value_type == "reference":
        return one in other or other in one
    return read.lstrip("-") == embedded.lstrip("-")
