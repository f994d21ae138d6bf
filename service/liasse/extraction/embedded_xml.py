"""The invoice that a PDF carries as XML: Factur-X, ZUGFeRD 1 and 2, or UBL."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from lxml import etree

from liasse.extraction.entities.amounts import format_amount

_CROSS_INDUSTRY = {
    "type": "ExchangedDocument/TypeCode HeaderExchangedDocument/TypeCode",
    "number": "ExchangedDocument/ID HeaderExchangedDocument/ID",
    "date": "*/IssueDateTime",
    "dueDate": "*/*/SpecifiedTradePaymentTerms/DueDateDateTime",
    "seller": "*/*/SellerTradeParty/Name",
    "buyer": "*/*/BuyerTradeParty/Name",
    "net": "*/*/*/TaxBasisTotalAmount",
    "tax": "*/*/*/TaxTotalAmount",
    "total": "*/*/*/GrandTotalAmount",
    "currency": "*/*/InvoiceCurrencyCode",
    "iban": "*/*/*/PayeePartyCreditorFinancialAccount/IBANID",
}
_UBL = {
    "type": "InvoiceTypeCode CreditNoteTypeCode",
    "number": "ID",
    "date": "IssueDate",
    "dueDate": "DueDate PaymentMeans/PaymentDueDate",
    "seller": "AccountingSupplierParty/*/*/RegistrationName AccountingSupplierParty/*/PartyName",
    "buyer": "AccountingCustomerParty/*/*/RegistrationName AccountingCustomerParty/*/PartyName",
    "net": "LegalMonetaryTotal/TaxExclusiveAmount",
    "tax": "TaxTotal/TaxAmount",
    "total": "LegalMonetaryTotal/TaxInclusiveAmount",
    "currency": "DocumentCurrencyCode",
    "iban": "PaymentMeans/PayeeFinancialAccount/ID",
}
_PATHS = {
    "CrossIndustryInvoice": _CROSS_INDUSTRY,
    "CrossIndustryDocument": _CROSS_INDUSTRY,
    "Invoice": _UBL,
    "CreditNote": _UBL,
}
_CREDIT_NOTE_CODES = frozenset({"81", "83", "261", "262", "296", "308", "381", "396", "420", "532"})
_LONGEST_VALUE = 300


@dataclass(frozen=True)
class EmbeddedInvoice:
    paper_type: str
    values: dict[str, str]


def read_invoice(content: bytes) -> EmbeddedInvoice | None:
    """None for any other XML. Raises ValueError if it is malformed or declares entities."""
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise ValueError from error
    name = etree.QName(root).localname
    if name not in _PATHS:
        return None
    if root.getroottree().docinfo.doctype:
        raise ValueError
    found = {key: _clean(key, _first(root, paths)) for key, paths in _PATHS[name].items()}
    is_credit = found.pop("type") in _CREDIT_NOTE_CODES or name == "CreditNote"
    values = {key: value for key, value in found.items() if value}
    return EmbeddedInvoice("credit-note" if is_credit else "invoice", values) if values else None


def _first(root: Any, paths: str) -> str:
    for path in paths.split():
        element = root.find("/".join("{*}" + step for step in path.split("/")))
        if element is not None:
            return " ".join("".join(element.itertext(etree.Element)).split())[:_LONGEST_VALUE]
    return ""


def _clean(key: str, text: str) -> str | None:
    if key in {"net", "tax", "total"}:
        return (
            format_amount(Decimal(text))
            if re.fullmatch(r"[+-]?\d{1,15}(\.\d{1,8})?", text)
            else None
        )
    if key in {"date", "dueDate"}:
        try:
            return date.fromisoformat(text[:10] if "-" in text else text[:8]).isoformat()
        except ValueError:
            return None
    if key == "iban":
        compact = text.replace(" ", "").upper()
        return compact if re.fullmatch(r"[A-Z]{2}\d\d\w{10,30}", compact) else None
    return text
