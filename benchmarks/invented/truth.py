"""What a reader should find in a paper: the facts that it printed, and no others.

`net` and `tax` are the sums of the rates when only those are printed. `amountDue` is given only
when a deposit, a payment or an earlier balance makes it differ from the total.
"""

import re
from collections.abc import Sequence
from typing import Any

from benchmarks.invented.blocks import Block, Text
from benchmarks.invented.paper import SYMBOLS, Paper
from benchmarks.invented.sales import Sale

FIELDS = {
    "bank-statement": ("iban", "currency", "openingBalance", "closingBalance"),
    "payslip": ("date", "total", "currency"),
    "bank-details": ("iban", "seller"),
}


def sale_truth(paper: Paper, sale: Sale, pages: Sequence[Block]) -> dict[str, Any]:
    if "amountDue" in paper.shown and sale.due == sale.total:
        paper.shown.remove("amountDue")
    if len({line.rate for line in sale.lines}) == 1 and {"rate", "net", "tax"} <= paper.shown:
        sale.note_taxes(with_net=True)
    plain = ("number", "date", "dueDate", "buyer", "iban", "net", "tax", "total", "amountDue")
    return {name: paper.truth(name) for name in plain} | {
        "seller": paper.truth("seller", "brand"),
        "currency": _currency(paper, pages),
        "sellerId": paper.truth("seller_siret", "seller_siren", "seller_vat"),
        "buyerId": paper.truth("buyer_siret", "buyer_siren", "buyer_vat"),
        "lines": sale.printed_lines,
        "taxes": sale.printed_taxes,
    }


def record_truth(paper: Paper, paper_type: str, pages: Sequence[Block]) -> dict[str, Any]:
    return {
        name: _currency(paper, pages) if name == "currency" else paper.truth(name)
        for name in FIELDS.get(paper_type, ())
    }


def _currency(paper: Paper, pages: Sequence[Block]) -> str | None:
    code = paper.currency
    names = [re.escape(SYMBOLS[code]), code, *["(?i:euros?)"] * (code == "EUR")]
    texts = [mark.text for page in pages for _, _, mark in page.marks() if isinstance(mark, Text)]
    found = re.search(rf"(?<![A-Za-z-])({'|'.join(names)})(?![A-Za-z])|[€$£]", "\n".join(texts))
    return code if found else None
