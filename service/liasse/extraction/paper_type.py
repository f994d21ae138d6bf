"""What a type of paper declares. Each module of `papers/` holds one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.find import FoundEntities
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES, LabelledAmount
from liasse.extraction.fields.totals import Totals
from liasse.extraction.transcript import Transcript
from liasse.models.fields import ValueType

_SHORT_TEXT = 2500
_LEAST_LETTER_CUES = 2


@dataclass(frozen=True)
class Paper:
    """What is known of a paper before its type is."""

    transcript: Transcript
    found: FoundEntities
    amounts: list[LabelledAmount]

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
    """What a type's rules find on the pages. All but `fields` serve the folder's checks."""

    fields: dict[str, TextField] = field(default_factory=dict)
    totals: Totals = field(default_factory=Totals)
    accounts: list[Entity] = field(default_factory=list)
    """The IBANs to pay into."""
    expiry_date: str | None = None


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
    is_bill: bool = False
    """It states a sum to pay or refund, by which its duplicates are found."""
    names_payee_account: bool = False
    """Its IBANs are compared with those of the seller's other papers."""
