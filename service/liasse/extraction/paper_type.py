"""What a type of paper declares. Each module of `papers/` holds one."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple, Self

from msgspec import Struct, field

from liasse.extraction.entities.amounts import Figure
from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.find import FoundEntities, find_entities
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labelled_amounts import (
    TOTAL_ROLES,
    LabelledAmount,
    labelled_amounts,
    money_in,
)
from liasse.extraction.fields.sums import Sums
from liasse.extraction.scoring import Candidate, Question, Scorer, shipped_scorer
from liasse.extraction.statements.balances import may_label_a_balance
from liasse.extraction.statements.statement import Statement, read_statement
from liasse.extraction.statements.table import Table, table_of
from liasse.extraction.statements.words import places_of_balances
from liasse.extraction.transcript import Transcript
from liasse.models.fields import ValueType
from liasse.models.folder import Client
from liasse.models.page import Page
from liasse.models.papers import Ledger, LineItem, TaxLine, Transaction
from liasse.models.sale import Party, Role, SaleFacts

_WIDEST_TICKET = 62  # In characters.
_MOST_CHARACTERS_AN_AMOUNT = 2000  # On a statement, small print included.
_SAMPLED_CELLS = 80


class Paper(Struct, frozen=True, dict=True):
    """What is known of a paper before its type is."""

    transcript: Transcript
    found: FoundEntities
    language: str | None = None
    client: Client | None = None
    is_typeset: bool = False
    """Liasse set its pages, so where a word stands says little."""
    scorer: Scorer = field(default_factory=shipped_scorer)

    @classmethod
    def of(
        cls,
        pages: list[Page],
        client: Client | None = None,
        known_dates: frozenset[str] = frozenset(),
        spacy_model: str = "",
    ) -> Self:
        transcript = Transcript(pages)
        found = find_entities(transcript, transcript.language, known_dates, spacy_model)
        is_typeset = any(line.is_typeset for page in pages[:1] for line in page.lines[:1])
        return cls(transcript, found, transcript.language, client, is_typeset)

    @cached_property
    def money(self) -> list[Figure]:
        return money_in(self.transcript, self.found.figures)

    @cached_property
    def amounts(self) -> list[LabelledAmount]:
        return labelled_amounts(self.transcript, self.money)

    @cached_property
    def sums(self) -> Sums:
        return Sums(self.transcript, self.found.figures, self.money, self.amounts)

    @cached_property
    def may_be_a_statement(self) -> bool:
        """This spares most papers the search for transactions."""
        amounts = sum(not each.is_whole for each in self.found.figures)
        is_prose = amounts * _MOST_CHARACTERS_AN_AMOUNT < len(self.transcript.text)
        if amounts < 2 or is_prose:
            return False
        folded = self.transcript.folded
        cells = list(map(self.transcript.cell_at, places_of_balances(folded)))
        return len(cells) > 1 and any(
            may_label_a_balance(folded[cell.start : cell.end]) for cell in set(cells)
        )

    @cached_property
    def statement_table(self) -> Table:
        return table_of(self.transcript)

    @cached_property
    def statement(self) -> Statement:
        """What it says, if it is a bank statement."""
        is_american = bool(self.found.country and self.found.country.code == "US")
        return read_statement(self.statement_table, month_first_by_habit=is_american)

    @cached_property
    def layout(self) -> str:
        if self.is_typeset:
            return "typed"
        return layout_of(self.transcript, 0, len(self.transcript.text))

    @property
    def amount_roles(self) -> set[str]:
        """What the labels beside amounts call them: total, tax, change…"""
        return {each.role for each in self.amounts if not each.is_headed or each.role == "gross"}

    @property
    def has_total(self) -> bool:
        return bool(self.amount_roles & TOTAL_ROLES)

    @property
    def has_a_negative_total(self) -> bool:
        return any(each.figure.value < 0 for each in self.amounts if each.role in TOTAL_ROLES)

    def entities_in(self, start: int, end: int) -> list[Entity]:
        """Those that start there."""
        first, last = (bisect_left(self._entity_starts, each) for each in (start, end))
        return self.found.entities[first:last]

    @cached_property
    def _entity_starts(self) -> list[int]:
        return [each.start for each in self.found.entities]

    def amounts_in(self, start: int, end: int) -> list[LabelledAmount]:
        first, last = (
            bisect_left(self.amounts, edge, key=lambda each: each.figure.start)
            for edge in (start, end)
        )
        return self.amounts[first:last]

    def choose(
        self,
        name: str,
        candidates: Sequence[Candidate],
        absence: Sequence[str] = (),
        premises: Sequence[TextField | None] = (),
        *,
        can_be_absent: bool = True,
    ) -> TextField | None:
        question = Question(name, self.layout, candidates, absence, premises, can_be_absent)
        return self.scorer.choose(question, self.transcript)


def layout_of(transcript: Transcript, start: int, end: int) -> str:
    """A till's narrow `ticket` follows other habits than a `sheet`, and has weights of its own."""
    cells = transcript.cells_in(start, end)[:_SAMPLED_CELLS]
    boxes = [transcript.box(cell) for cell in cells]
    widths = [(b.right - b.left) / (c.end - c.start) for b, c in zip(boxes, cells, strict=True)]
    if not cells:
        return "sheet"
    extent = max(box.right for box in boxes) - min(box.left for box in boxes)
    return "ticket" if extent < _WIDEST_TICKET * median(widths) else "sheet"


def given(**fields: TextField | None) -> dict[str, TextField]:
    return {name: each for name, each in fields.items() if each}


class Totals(Struct, frozen=True):
    total: Figure | None = None
    net: Figure | None = None
    tax: Figure | None = None
    should_add_up: bool = False
    """All three have plain labels, so a difference is the paper's and not a misreading."""
    fields: dict[str, TextField] = field(default_factory=dict)


class PageValues(Struct, frozen=True):
    """What a type's rules find on the pages. All but fields and rows serve the folder's checks."""

    fields: dict[str, TextField] = field(default_factory=dict)
    totals: Totals = field(default_factory=Totals)
    accounts: list[Entity] = field(default_factory=list)
    """The IBANs to pay into."""
    expiry_date: str | None = None
    """An identity paper's last valid day, which the law may put after the printed one."""
    lines: list[LineItem] = field(default_factory=list)
    taxes: list[TaxLine] = field(default_factory=list)
    transactions: list[Transaction] = field(default_factory=list)
    ledger: Ledger | None = None
    parties: list[Party] = field(default_factory=list)
    parcels: list[str] = field(default_factory=list)
    sale: SaleFacts | None = None


class Sheet(NamedTuple):
    """One page of a file that is yet to be split."""

    start: int
    end: int
    title: str | None
    title_size: float
    """Against that of the text."""
    numbering: tuple[int, int | None] | None
    """Page 2 of 3."""


COMMON_FIELDS: dict[str, ValueType] = {"number": "reference", "date": "date"}


class PaperType(Struct, frozen=True):
    name: str
    """Also the key of its titles in `vocabulary/`, and of its label in `locales/`."""
    position: int
    """In lists. Export columns follow it too, so a new type comes after those released."""
    fields: dict[str, ValueType] = field(default_factory=COMMON_FIELDS.copy)
    extract: Callable[[Paper, str], PageValues] = lambda _paper, _name: PageValues()
    """Given the paper and the type's name."""
    may_be_untitled: Callable[[Paper], bool] = lambda _: True
    """Whether a paper that has no such title could still be one."""
    proves_itself: Callable[[Paper], bool] = lambda _: False
    """Whether what a paper holds makes it one, whatever the weights say."""
    goes_on: Callable[[Paper, list[Sheet], Sheet], bool] = lambda _file, _before, _page: False
    """Whether a page and those before it make one such paper, whatever the weights say."""
    main_fields: tuple[str, ...] = ()
    """A paper on which one of these is missing or not sure is to be checked."""
    main_roles: tuple[Role, ...] = ()
    """A paper that does not name someone in full in each of these is to be checked."""
    released_as: str = ""
    """What `documentType` calls it, if its name is not one of that key's eight values."""
    is_bill: bool = False
    """It states a sum to pay or refund, by which its duplicates are found."""
    names_payee_account: bool = False
    """Its IBANs are compared with those of the seller's other papers."""
