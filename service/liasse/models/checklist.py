"""A sale's checklist: as it stands, and what people have changed in it."""

import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from liasse.locales import Language
from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.checks import PaperPlace
from liasse.models.problems import Problem
from liasse.models.sale import ReportKind, Trait

ItemState = Literal["present", "expired", "missing", "to-confirm", "not-needed"]
ChosenState = Literal["present", "missing", "not-needed"]
NeededPaper = Literal[
    ReportKind,
    "identity",
    "proof-of-address",
    "bank-details",
    "title-deed",
    "tax-notice",
    "loan-offer",
]


class Requirement(Model):
    """One table of `sale/checklist.toml`, whose head explains the keys."""

    model_config = ConfigDict(extra="forbid", alias_generator=lambda name: name.replace("_", "-"))

    label: Annotated[str | dict[Language, str], Field(min_length=1)]
    of: Literal["property", "sale", "party", "seller", "buyer", "firm"] = "sale"
    paper: NeededPaper | None = None
    months: Annotated[int, Field(ge=1, le=1200)] | None = None
    only_if_found: bool = False
    made_since: datetime.date | None = None
    judged_at: Literal["signing", "agreement"] = "signing"
    built_before: datetime.date | None = None
    older_than: Annotated[int, Field(ge=1)] | None = None
    when: Trait | None = None
    unless: Trait | None = None
    if_absent: Literal["alarm", "missing", "to-confirm"] = "missing"
    enabled: bool = True

    def label_in(self, lang: Language) -> str:
        if isinstance(self.label, str):
            return self.label
        return self.label.get(lang) or next(iter(self.label.values()))


class SaleSummary(Model):
    """`judgedOn` is the day of signing, or today if that is unknown."""

    deed: PaperPlace
    title_deed: Omittable[PaperPlace] = None
    price: Omittable[str] = None
    currency: Omittable[str] = None
    parcels: list[str]
    signing_date: Omittable[str] = None
    judged_on: str


class ChecklistItem(Model):
    """`date` is the paper's, `validUntil` its last valid day, and `months` the period allowed."""

    id: str
    label: str
    state: ItemState
    reason: str
    paper: Omittable[PaperPlace] = None
    date: Omittable[str] = None
    valid_until: Omittable[str] = None
    months: Omittable[int] = None
    note: str = ""
    chosen_state: Omittable[ChosenState] = None
    is_edited: bool = False
    is_added: bool = False


class ChecklistSection(Model):
    """`id` is `property`, `sale`, or a person's."""

    id: str
    title: str
    items: list[ChecklistItem]


class Checklist(Model):
    """`sale` is null, and there are no sections, until the folder holds a compromis or the like."""

    sale: SaleSummary | None
    sections: list[ChecklistSection]
    warnings: list[Problem]


class OfficeChecklist(Model):
    """Both are TOML. `text` is the office's, and changes the `shipped` list."""

    text: str
    shipped: str
    warnings: list[Problem]


class ItemEdit(Model):
    """What a person said of one item. An item that they added has a `label` and a `section`."""

    label: Omittable[str] = None
    section: Omittable[str] = None
    state: Omittable[ChosenState] = None
    file_hash: Omittable[str] = None
    first_page: Omittable[int] = None
    months: Omittable[int] = None
    note: str = ""
    timestamp: Timestamp


class ChecklistEdits(Record):
    """`.checklist`."""

    items: dict[str, ItemEdit] = Field(default_factory=dict)
