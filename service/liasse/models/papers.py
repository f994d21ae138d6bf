"""A paper: a range of a document's pages, with its type, its fields and its rows."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from pydantic import Field, computed_field

from liasse.models.base import Model, Omittable, Timestamp
from liasse.models.fields import Fields, PaperTypeName, Place
from liasse.models.lessons import Marks
from liasse.models.sale import Mention, Party, Report, SaleFacts

Review = Literal["sure", "to-check", "approved"]
ROW_NAMES = ("lines", "taxes", "transactions")
SALE_ROW_NAMES = ("parties", "parcels", "reports")
"""These are short, and a summary has them too."""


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


class Transaction(Place):
    """A line of a bank statement. Its amount is negative when money leaves the account."""

    date: Omittable[str] = None
    label: str = ""
    amount: str


class Ledger(Model):
    """What the checks need of a bank statement, without its rows."""

    moved: str
    """The sum of its transactions."""
    account: str = ""
    """Its number, for want of an IBAN."""
    likely_fault: Omittable[Transaction] = None


class Features(Model):
    """What the folder's checks need of a paper. This is internal, and may change."""

    accounts: list[str] = Field(default_factory=list)
    invalid: list[tuple[str, str]] = Field(default_factory=list)
    expiry: str | None = None
    allowances: list[str] | None = None
    page_says: dict[str, str] = Field(default_factory=dict)
    facts: str = ""
    sketch: str = ""
    length: int = 0
    marks: Omittable[Marks] = None
    ledger: Omittable[Ledger] = None
    sale: Omittable[SaleFacts] = None


class PaperSummary(Model):
    """A paper without its long rows. `doubts` names what to look at: `type`, fields, `parties`."""

    id: int
    pages: list[int]
    type: PaperTypeName
    type_confidence: float = 0
    review: Review = "to-check"
    doubts: list[str] = Field(default_factory=list)
    fields: Fields
    parties: list[Party] = Field(default_factory=list)
    parcels: list[str] = Field(default_factory=list)
    """Cadastral references, as `AB 241`."""
    features: Features = Field(default=Features(), alias="clues")
    corrections: Omittable[dict[str, str]] = None
    corrected_rows: Omittable[list[str]] = None
    """Which kinds of row a person typed."""
    corrected_at: Omittable[Timestamp] = None
    """When a person last changed or approved it."""

    @computed_field(exclude_if=lambda reports: not reports)  # type: ignore[prop-decorator]
    @property
    def reports(self) -> list[Report]:
        """Of a dossier of diagnostics. Left out where there are none."""
        return self.features.sale.reports if self.features.sale else []

    @property
    def placed_parcels(self) -> list[Mention]:
        sightings = self.features.sale.sightings if self.features.sale else {}
        return [Mention(value=each, **dict(sightings.get(each, Place()))) for each in self.parcels]

    @property
    def first_page(self) -> int:
        return self.pages[0]

    def value(self, name: str) -> str:
        """A field's value, or "" if there is none."""
        return self.fields[name].value if name in self.fields else ""

    def place_of(self, name: str, value: str) -> Place | None:
        """Where a field, or one of its alternatives, was found with that value."""
        field = self.fields.get(name)
        found = [field.as_alternative(), *field.alternatives] if field else []
        same = (each for each in found if each.value == value and each.page)
        return next((Place(page=each.page, box=each.box) for each in same), None)

    def is_corrected(self, name: str) -> bool:
        return name in (self.corrections or {})


class ResultPaper(PaperSummary):
    """A range of a document's pages. `doubts` names what to look at: `type`, fields, `parties`."""

    lines: list[LineItem] = Field(default_factory=list)
    taxes: list[TaxLine] = Field(default_factory=list)
    transactions: list[Transaction] = Field(default_factory=list)

    def summary(self) -> PaperSummary:
        return PaperSummary(**{name: getattr(self, name) for name in PaperSummary.model_fields})


AnyPaper = TypeVar("AnyPaper", bound=PaperSummary)


def main_paper(papers: Sequence[AnyPaper]) -> AnyPaper:
    """The one that stands for its document."""
    return next((paper for paper in papers if paper.type != "other"), papers[0])
