"""What people said of a document: a log of their changes, and what is in force after them."""

from typing import Self

from pydantic import Field, JsonValue

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.fields import DOCUMENT_TYPE, Fields, Place
from liasse.models.lessons import Lesson
from liasse.models.page import Box
from liasse.models.papers import ROW_NAMES, SALE_ROW_NAMES, LineItem, TaxLine, Transaction
from liasse.models.sale import Mention, Party, Report

UNKNOWN_PAGE = 0
"""Stands for the first page of the main paper, while that is not known."""


class Change(Model):
    """One entry of the log. "" says that there is no such value, and null withdraws one."""

    timestamp: Timestamp
    by: Omittable[str] = None
    """The address that it came from."""
    user: Omittable[str] = None
    first_page: Omittable[int] = None
    """Of its paper."""
    field: str
    """A field's name, or `documentType`, a kind of row, `review` or `starts`."""
    old: JsonValue
    new: JsonValue
    page: int | None = None
    box: Box | None = None


class Approval(Model):
    """A paper as it stood when a person approved it."""

    pages: list[int]
    type: str
    fields: Fields
    lines: list[LineItem]
    taxes: list[TaxLine]
    transactions: list[Transaction] = Field(default_factory=list)
    parties: Omittable[list[Party]] = None
    parcels: Omittable[list[Mention]] = None
    reports: Omittable[list[Report]] = None


class PaperCorrections(Model):
    """What is in force for one paper."""

    timestamp: Omittable[Timestamp] = None
    values: dict[str, str] = Field(default_factory=dict)
    places: dict[str, Place] = Field(default_factory=dict)
    before_type: list[str] = Field(default_factory=list)
    """The values that were typed before the type was, perhaps for a paper of another type."""
    lines: Omittable[list[LineItem]] = None
    taxes: Omittable[list[TaxLine]] = None
    transactions: Omittable[list[Transaction]] = None
    parties: Omittable[list[Party]] = None
    parcels: Omittable[list[Mention]] = None
    reports: Omittable[list[Report]] = None
    approval: Omittable[Approval] = None
    is_queried: bool = False
    """A person wants it checked, however sure its values are."""
    lesson: Omittable[Lesson] = None
    """What the rest, and the paper's pages, teach of its supplier."""

    @property
    def type(self) -> str | None:
        return self.values.get(DOCUMENT_TYPE) or (self.approval.type if self.approval else None)

    @property
    def typed_rows(self) -> list[str]:
        return [name for name in (*ROW_NAMES, *SALE_ROW_NAMES) if getattr(self, name) is not None]

    @property
    def is_empty(self) -> bool:
        return not (self.values or self.typed_rows or self.approval or self.is_queried)


class Corrections(Record):
    """`<hash>.corrections`. Papers go by their first page, since their ids change with a split."""

    values: dict[str, str]
    """Those of the main paper. The first release stored nothing else."""
    main_page: int = UNKNOWN_PAGE
    papers: dict[int, PaperCorrections] = Field(default_factory=dict)
    starts: Omittable[list[int]] = None
    log: list[Change] = Field(default_factory=list)
    is_followed_up: bool = True
    """The latest change has been taught, and what follows from it extracted or enqueued."""

    def by_first_page(self) -> dict[int, PaperCorrections]:
        if self.main_page in self.papers or not self.values:
            return self.papers
        return self.papers | {self.main_page: PaperCorrections(values=self.values)}

    def of_paper(self, first_page: int) -> PaperCorrections:
        return self.by_first_page().get(first_page) or PaperCorrections()

    def with_main_page(self, main_page: int) -> Self:
        """What was said before the document was split goes to the paper that starts there."""
        papers = dict(self.by_first_page())
        if unplaced := papers.pop(UNKNOWN_PAGE, None):
            placed = papers.get(main_page, unplaced)
            papers[main_page] = placed.model_copy(
                update={"values": unplaced.values | placed.values}
            )
        return self._with(papers, main_page)

    def with_paper(self, first_page: int, paper: PaperCorrections) -> Self:
        return self._with(self.by_first_page() | {first_page: paper}, self.main_page)

    def _with(self, papers: dict[int, PaperCorrections], main_page: int) -> Self:
        kept = {page: each for page, each in papers.items() if not each.is_empty}
        values = kept[main_page].values if main_page in kept else {}
        return self.model_copy(update={"papers": kept, "main_page": main_page, "values": values})
