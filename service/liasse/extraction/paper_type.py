"""What a type of paper declares. Each module of `papers/` holds one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.find import FoundEntities, find_entities
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES, LabelledAmount, labelled_amounts
from liasse.extraction.fields.totals import Totals
from liasse.extraction.transcript import Transcript
from liasse.language_detection import detect_language
from liasse.models.fields import ValueType
from liasse.models.folder import Client
from liasse.models.page import Page
from liasse.models.papers import LineItem, TaxLine

_SHORT_TEXT = 2500
_LEAST_LETTER_CUES = 2


@dataclass(frozen=True)
class Paper:
    """What is known of a paper before its type is."""

    transcript: Transcript
    found: FoundEntities
    amounts: list[LabelledAmount]
    language: str | None = None
    client: Client | None = None

    @classmethod
    def of(
        cls,
        pages: list[Page],
        client: Client | None = None,
        known_dates: frozenset[str] = frozenset(),
        spacy_model: str = "",
    ) -> Self:
        transcript = Transcript(pages)
        language = detect_language(transcript.text)
        found = find_entities(transcript, language, known_dates, spacy_model)
        return cls(transcript, found, labelled_amounts(transcript, found.figures), language, client)

    @property
    def amount_roles(self) -> set[str]:
        """What the labels beside amounts call them: total, tax, change…"""
        return {each.role for each in self.amounts if not each.is_headed or each.role == "gross"}

    @property
    def has_total(self) -> bool:
        return bool(self.amount_roles & TOTAL_ROLES)

    @property
    def is_short(self) -> bool:
        return len(self.transcript.text) < _SHORT_TEXT

    @property
    def reads_like_a_letter(self) -> bool:
        return self.transcript.count_distinct("letter-cue") >= _LEAST_LETTER_CUES


@dataclass(frozen=True)
class PageValues:
    """What a type's rules find on the pages. All but fields and rows serve the folder's checks."""

    fields: dict[str, TextField] = field(default_factory=dict)
    totals: Totals = field(default_factory=Totals)
    accounts: list[Entity] = field(default_factory=list)
    """The IBANs to pay into."""
    expiry_date: str | None = None
    lines: list[LineItem] = field(default_factory=list)
    taxes: list[TaxLine] = field(default_factory=list)


COMMON_FIELDS: dict[str, ValueType] = {"number": "reference", "date": "date"}


@dataclass(frozen=True)
class PaperType:
    name: str
    """Also the key of its titles in `vocabulary/`, and of its label in `locales/`."""
    position: int
    """In lists. Export columns follow it too, so a new type comes after those released."""
    fields: dict[str, ValueType] = field(default_factory=COMMON_FIELDS.copy)
    extract: Callable[[Paper, str], PageValues] = lambda _paper, _name: PageValues()
    """Given the paper and the type's name."""
    fits_title: Callable[[Paper], bool] = lambda _: True
    """Whether a paper with such a title is one, and does not merely cite one."""
    main_fields: tuple[str, ...] = ()
    """A paper on which one of these is missing or not sure is to be checked."""
    released_as: str = ""
    """What `documentType` calls it, if its name is not one of that key's eight values."""
    is_bill: bool = False
    """It states a sum to pay or refund, by which its duplicates are found."""
    names_payee_account: bool = False
    """Its IBANs are compared with those of the seller's other papers."""
