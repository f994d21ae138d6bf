"""An embedded invoice's values, placed on the pages and compared with what those say."""

from dataclasses import dataclass

from rapidfuzz import fuzz

from liasse.extraction.embedded_xml import EmbeddedInvoice
from liasse.extraction.fields.field import Span
from liasse.extraction.folding import alphanumeric
from liasse.extraction.locate import Locator
from liasse.extraction.paper_type import PageValues, PaperType
from liasse.models.fields import ValueType

_COMPARED = frozenset({"number", "date", "total", "currency", "iban"})
_SAME_NAME = 85


@dataclass(frozen=True)
class XmlValue:
    value: str
    span: Span | None
    page_says: str | None = None
    """Where the page surely gives another value."""


def compare_with_pages(
    invoice: EmbeddedInvoice, paper_type: PaperType, page_values: PageValues, locator: Locator
) -> dict[str, XmlValue]:
    compared = {}
    for name, value in invoice.values.items():
        if name not in paper_type.fields:
            continue
        value_type, read = paper_type.fields[name], page_values.fields.get(name)
        if read and _agree(value_type, read.value, value):
            compared[name] = XmlValue(value, read.span)
            continue
        span = locator.span(value_type, value)
        # If the XML's value is printed somewhere, the rules may just have picked another.
        is_sure = span is None or (name == "total" and page_values.totals.should_add_up)
        page_says = read.value if read and is_sure and name in _COMPARED else None
        compared[name] = XmlValue(value, span, page_says)
    return compared


def _agree(value_type: ValueType, read: str, embedded: str) -> bool:
    one, other = alphanumeric(read), alphanumeric(embedded)
    if value_type == "name":
        return fuzz.partial_ratio(one, other) > _SAME_NAME
    if value_type == "reference":
        return one in other or other in one
    return read.lstrip("-") == embedded.lstrip("-")
