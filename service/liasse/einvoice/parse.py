"""From XML to an invoice."""

import binascii
import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from lxml import etree

from liasse.einvoice.invoice import EInvoice, Values
from liasse.einvoice.paths import SYNTAXES, Syntax
from liasse.models.fields import format_amount

_CREDIT_NOTE_CODES = frozenset("81 83 261 262 296 308 381 396 420 502 503 532".split())  # noqa: SIM905
_AMOUNTS = frozenset({"net", "tax", "total", "prepaid", "due", "amount", "unitPrice"})
_NUMBERS = frozenset({"quantity", "rate", "taxRate"})
_DECIMAL = re.compile(r"[+-]?(\d{1,15}(\.\d{0,10})?|\.\d{1,10})")
_IBAN = re.compile(r"[A-Z]{2}\d\d[A-Z\d]{10,30}")
_LONGEST_VALUE = 300


def parse_invoice(content: bytes) -> EInvoice | None:
    """None for any other XML. Raises ValueError if it is malformed or declares entities."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise ValueError from error
    # A network such as Peppol may leave its envelope around the invoice.
    candidates = [root, *root.iterchildren(etree.Element)]
    found = next((each for each in candidates if etree.QName(each).localname in SYNTAXES), None)
    if found is None:
        return None
    if root.getroottree().docinfo.doctype:
        raise ValueError
    invoice = _invoice(found, SYNTAXES[etree.QName(found).localname])
    return invoice if invoice.values else None


def _invoice(root: Any, syntax: Syntax) -> EInvoice:
    currency = _values(root, {"currency": syntax.values["currency"]}).get("currency")

    def rows(paths: str, columns: dict[str, str]) -> list[Values]:
        return [row for each in _all(root, paths) if (row := _values(each, columns, currency))]

    values = _values(root, syntax.values, currency)
    is_credit_note = values.pop("type", "") in _CREDIT_NOTE_CODES
    accounts = ("".join(_text(each).split()).upper() for each in _all(root, syntax.accounts))
    return EInvoice(
        is_credit_note=is_credit_note or etree.QName(root).localname == "CreditNote",
        values=values,
        seller=next(iter(rows(syntax.seller, syntax.party)), {}),
        buyer=next(iter(rows(syntax.buyer, syntax.party)), {}),
        lines=rows(syntax.lines, syntax.line),
        adjustments=list(_signed(rows(syntax.adjustments, syntax.adjustment))),
        taxes=[row for row in rows(syntax.taxes, syntax.tax) if "tax" in row],
        accounts=list(dict.fromkeys(filter(_IBAN.fullmatch, accounts))),
        notes=list(filter(None, map(_text, _all(root, syntax.notes)))),
        enclosures=[_enclosure(each) for each in _all(root, syntax.enclosures)],
    )


def _all(parent: Any, paths: str) -> Iterator[Any]:
    for path in paths.split():
        yield from parent.iterfind("/".join("{*}" + step for step in path.split("/")))


def _text(element: Any) -> str:
    return " ".join("".join(element.itertext(etree.Element)).split())


def _values(parent: Any, paths: dict[str, str], currency: str | None = None) -> Values:
    values = {}
    for key, path in paths.items():
        # The tax may be given again in the currency of the seller's books.
        own = (
            e
            for e in _all(parent, path)
            if not currency or e.get("currencyID", currency) == currency
        )
        if value := next(filter(None, (_clean(key, _text(each)) for each in own)), None):
            values[key] = value
    return values


def _clean(key: str, text: str) -> str | None:
    if key in _AMOUNTS | _NUMBERS:
        if not _DECIMAL.fullmatch(text):
            return None
        return format_amount(Decimal(text)) if key in _AMOUNTS else f"{Decimal(text).normalize():f}"
    if key in {"date", "dueDate"}:
        try:
            return date.fromisoformat(text[:10] if "-" in text else text[:8]).isoformat()
        except ValueError:
            return None
    return text[:_LONGEST_VALUE]


def _signed(adjustments: list[Values]) -> Iterator[Values]:
    for row in adjustments:
        sign = 1 if row.pop("isCharge", "") in {"true", "1"} else -1
        if "amount" in row:
            yield row | {"amount": format_amount(sign * Decimal(row["amount"]))}


def _enclosure(element: Any) -> tuple[str, bytes]:
    name = element.get("filename") or element.get("mimeCode", "")
    try:
        return name, binascii.a2b_base64(element.text or "")
    except ValueError:
        return name, b""
