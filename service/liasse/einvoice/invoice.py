"""What an electronic invoice says, whatever its syntax."""

from dataclasses import dataclass
from typing import NamedTuple

Values = dict[str, str]
"""Numbers are decimal strings, and dates are ISO. What the XML does not give is left out."""


@dataclass(frozen=True)
class EInvoice:
    is_credit_note: bool
    values: Values
    seller: Values
    buyer: Values
    lines: list[Values]
    adjustments: list[Values]
    """Allowances, which are negative, and charges on the whole invoice."""
    taxes: list[Values]
    accounts: list[str]
    notes: list[str]
    enclosures: list[tuple[str, bytes]]


class InvoiceXml(NamedTuple):
    """The XML of an invoice, and the pages on which its sender printed it."""

    content: bytes
    pages: range = range(1, 2**31)
    typeset: range = range(0)
    """Those that Liasse set, for an invoice that came as XML alone."""
