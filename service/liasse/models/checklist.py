"""A sale's checklist: as it stands, and what people have changed in it."""

from typing import Literal

from pydantic import Field

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.checks import PaperPlace
from liasse.models.problems import Problem

ItemState = Literal["present", "expired", "missing", "to-confirm", "not-needed"]
ChosenState = Literal["present", "missing", "not-needed"]


class SaleSummary(Model):
    """`judgedOn` is the day of signing, or today if that is unknown or has passed."""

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
