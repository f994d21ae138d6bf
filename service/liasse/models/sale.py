"""What the papers of a property sale say: of people, of the property, and of its reports."""

from typing import Literal

from pydantic import Field

from liasse.models.base import Model, Omittable
from liasse.models.fields import Place

Role = Literal["seller", "buyer", "borrower", "owner", "holder", "employee"]
ReportKind = Literal[
    "energy",
    "energy-audit",
    "asbestos",
    "lead",
    "termites",
    "gas",
    "electricity",
    "risks",
    "sewage",
    "floor-area",
]
Trait = Literal[
    "loan", "gas", "off-mains-sewage", "co-ownership", "bare-land", "termite-zone", "utility-bill"
]


class Sighting(Place):
    """Where something stands, and how well it could be read."""

    ocr_confidence: Omittable[float] = None
    """Of its least legible word. Absent unless OCR read it and no check digit vouches for it."""


class Mention(Sighting):
    value: str


class Party(Place):
    """Someone whom a paper names. What the paper does not give is left out."""

    role: Role
    surname: str
    """At birth, where the paper gives both. A firm's whole name stands here."""
    given_names: Omittable[str] = None
    married_name: Omittable[str] = None
    birth_date: Omittable[str] = None
    legal_form: Omittable[str] = None
    """Of a firm, such as SCI."""


class Report(Sighting):
    """One survey of a property. A dossier holds several."""

    kind: ReportKind
    date: Omittable[str] = None
    expiry_date: Omittable[str] = None
    """As printed."""
    is_positive: Omittable[bool] = None
    """It found what it looked for, such as lead. Absent if the paper does not say."""


class SpelledValue(Model):
    """A sum or a date that is written twice."""

    in_words: Mention
    in_figures: Mention
    currency: Omittable[str] = None
    """The sum's own: an old title may give francs beside euros."""


class Built(Place):
    """The years between which a building went up, both included."""

    earliest: Omittable[int] = None
    latest: Omittable[int] = None


class SaleFacts(Model):
    """What the checks of a sale need of a paper, beside its fields and rows."""

    stage: Omittable[Literal["preliminary", "final"]] = None
    """Of a deed: a compromis or a promesse is preliminary."""
    sightings: dict[str, Sighting] = Field(default_factory=dict)
    """Of each surname, birth date, parcel and price, by its value."""
    reports: list[Report] = Field(default_factory=list)
    built: Omittable[Built] = None
    traits: dict[Trait, bool] = Field(default_factory=dict)
    """What the paper affirms or denies."""
    disagreements: list[SpelledValue] = Field(default_factory=list)
    """Where the words and the figures differ."""
    prices: list[str] = Field(default_factory=list)
    """A deed's price as a lender may state it too: without furniture, or with the agent's fee."""
