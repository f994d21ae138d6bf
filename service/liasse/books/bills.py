"""The invoices, credit notes and receipts of a folder."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from liasse.books.sides import client_of, side_of
from liasse.documents.contents import FolderContents
from liasse.documents.listing import results_in
from liasse.extraction.folding import alphanumeric, fold
from liasse.extraction.papers import paper_type_named
from liasse.models.books import Side
from liasse.models.folder import Client
from liasse.models.papers import PaperSummary, ResultPaper
from liasse.models.result import Result

EURO = "EUR"
_CENT = Decimal("0.01")
_FOREIGN_FORM = re.compile(r"\b(ltd|limited|llc|inc|corp|plc|gmbh|b\.?v|pty|pte|oy|aps)\.?$")
_REVERSE_CHARGE = re.compile(
    r"auto-?\s?liquid|reverse[-\s]charge|tva\s+due\s+par\s+le\s+preneur|btw\s+verlegd"
    r"|steuerschuldnerschaft\s+des\s+leistungsempf|art(?:icle|\.)?\s*283-2\b"
)


@dataclass(frozen=True, eq=False)
class Bill:
    file_hash: str
    file_name: str
    exhibit: int
    paper: ResultPaper
    side: Side
    mentions_reverse_charge: bool = False
    has_earlier_copy: bool = False
    alarms: tuple[str, ...] = ()
    """The codes of the open ones that mark it."""

    @property
    def is_from_abroad(self) -> bool:
        """By its supplier's VAT number, or with none by its legal form."""
        if self.side == "sale":
            return False
        if identifier := alphanumeric(self.paper.value("sellerId")):
            return identifier[:2].isalpha() and not identifier.startswith("fr")
        return bool(_FOREIGN_FORM.search(fold(self.paper.value("seller"))))

    @property
    def currency(self) -> str:
        """Empty for a foreign supplier's bill that shows none."""
        return self.paper.value("currency") or ("" if self.is_from_abroad else EURO)

    @property
    def total(self) -> Decimal | None:
        """A credit note takes away, whichever sign it prints."""
        if not (printed := self.paper.value("total")):
            return None
        total = in_cents(Decimal(printed))
        return -abs(total) if self.paper.type == "credit-note" else total


def in_cents(amount: Decimal) -> Decimal:
    return amount.quantize(_CENT, ROUND_HALF_UP)


def client_in(contents: FolderContents) -> Client | None:
    papers = (paper for result in results_in(contents.states) for paper in result.papers)
    return client_of(contents.folder, papers)


def bills_in(contents: FolderContents) -> list[Bill]:
    """In order of arrival, with one copy of each."""
    client = client_in(contents)
    return [
        Bill(
            state.document.hash,
            state.file_name,
            exhibit,
            paper,
            side_of(paper, client),
            mentions_reverse_charge=bool(_REVERSE_CHARGE.search(fold(text_of(paper, result)))),
            has_earlier_copy=contents.has_earlier_copy_elsewhere(state, paper),
            alarms=tuple(contents.alarms_on(state, paper)),
        )
        for exhibit, state, result in contents.whole_results()
        for paper in result.papers
        if paper_type_named(paper.type).is_bill and not contents.original_of(state, paper)
    ]


def text_of(paper: PaperSummary, result: Result) -> str:
    pages = result.pages[paper.first_page - 1 : paper.pages[-1]]
    return result.text[pages[0].start : pages[-1].end] if pages else ""
