"""A paper: a range of a document's pages, with its type, its fields and its rows."""

from pydantic import Field

from liasse.models.base import Model, Omittable
from liasse.models.fields import DocumentType, Fields, Place


class LineItem(Place):
    """A line of an invoice. What the paper does not give is left out."""

    description: Omittable[str] = None
    quantity: Omittable[str] = None
    unit_price: Omittable[str] = None
    tax_rate: Omittable[str] = None
    amount: Omittable[str] = None


class TaxLine(Place):
    """What one rate, in per cent, comes to."""

    rate: Omittable[str] = None
    net: Omittable[str] = None
    tax: Omittable[str] = None


class ResultPaper(Model):
    id: int
    pages: list[int]
    type: DocumentType
    fields: Fields
    lines: list[LineItem] = Field(default_factory=list)
    taxes: list[TaxLine] = Field(default_factory=list)
