"""An invoice that is XML alone, laid out so that a person can read it."""

from collections.abc import Iterator

from liasse.einvoice.invoice import EInvoice, Values
from liasse.einvoice.parse import parse_invoice
from liasse.errors import LiasseError
from liasse.locales import Language, translate
from liasse.reading.formats import structure
from liasse.reading.formats.text_content import Attachment, TextContent

_FRENCH_SPEAKING = frozenset({"FR", "BE", "LU", "MC", "GP", "MQ", "GF", "RE", "YT"})
_FRENCH_NUMBERS = {9: "SIREN", 14: "SIRET"}
_COLUMNS = ("description", "quantity", "unitPrice", "taxRate", "amount")


def read(content: bytes) -> TextContent:
    try:
        invoice = parse_invoice(content)
    except ValueError:
        invoice = None
    if invoice is None:
        raise LiasseError("corrupt.einvoice")
    countries = {party.get("country", "FR") for party in (invoice.seller, invoice.buyer)}
    layout = _Layout(invoice, "fr" if countries & _FRENCH_SPEAKING else "en")
    text = "\n\n".join(filter(None, map("\n".join, layout.blocks())))
    return TextContent(text, [Attachment(*each) for each in invoice.enclosures])


class _Layout:
    def __init__(self, invoice: EInvoice, lang: Language) -> None:
        self._invoice, self._lang = invoice, lang

    def blocks(self) -> Iterator[list[str]]:
        invoice = self._invoice
        yield self._party(invoice.seller)
        title = self._label("credit-note" if invoice.is_credit_note else "invoice")
        yield [f"{title} {invoice.values.get('number', '')}", *self._references()]
        yield [self._label("buyer"), *self._party(invoice.buyer)] if invoice.buyer else []
        yield [structure.table(list(self._lines()), header_rows=1).rstrip()]
        yield list(self._totals())
        yield [f"IBAN {account}" for account in invoice.accounts]
        yield invoice.notes

    def _label(self, name: str) -> str:
        return translate(f"einvoice.{name}", self._lang)

    def _number(self, value: str) -> str:
        return value.replace(".", ",") if self._lang == "fr" else value

    def _money(self, value: str) -> str:
        return f"{self._number(value)} {self._invoice.values.get('currency', '')}"

    def _party(self, party: Values) -> list[str]:
        lines = [party.get(key, "") for key in ("name", "street", "street2")]
        if "town" in party:
            lines.append(" ".join(party.get(key, "") for key in ("postcode", "town", "country")))
        if number := party.get("registration"):
            is_french = party.get("country", "FR") == "FR" and number.isdigit()
            label = _FRENCH_NUMBERS.get(len(number)) if is_french else None
            lines.append(f"{label or self._label('registration')} {number}")
        if "vat" in party:
            lines.append(f"{self._label('vat')} {party['vat']}")
        return [line for line in lines if line.strip()]

    def _references(self) -> Iterator[str]:
        for key in ("date", "dueDate", "order", "corrects"):
            if value := self._invoice.values.get(key):
                yield f"{self._label(key)}\t{value}"

    def _lines(self) -> Iterator[list[str]]:
        rows = [*self._invoice.lines, *self._invoice.adjustments]
        if rows:
            yield list(map(self._label, _COLUMNS))
        for row in rows:
            cells = {key: self._number(value) for key, value in row.items()}
            cells["description"] = row.get("description", "")
            if "taxRate" in cells:
                cells["taxRate"] += " %"
            yield [cells.get(key, "") for key in _COLUMNS]

    def _totals(self) -> Iterator[str]:
        values, taxes = self._invoice.values, self._invoice.taxes
        for key in ("net", "tax", "total", "prepaid", "due"):
            for row in taxes if key == "tax" else ():
                rate = f"{self._number(row['rate'])} %" if "rate" in row else ""
                yield f"{self._label('taxRate')} {rate}\t{self._money(row['tax'])}"
            if key in values and not (key == "due" and values[key] == values.get("total")):
                yield f"{self._label(key)}\t{self._money(values[key])}"
