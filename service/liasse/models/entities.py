"""Values found anywhere in a text, whatever the type of paper."""

from typing import Annotated, Literal

from pydantic import Field

from liasse.models.base import Model, Omittable
from liasse.models.page import Box

Validity = Literal["valid", "repaired", "invalid"]
EntityType = Literal[
    "date",
    "iban",
    "bic",
    "siren",
    "siret",
    "vat",
    "nir",
    "email",
    "url",
    "phone",
    "person",
    "organization",
    "address",
    "location",
]


class _EntityBase(Model):
    type: str
    text: str
    value: str
    check: Validity | None = None
    start: int
    end: int
    page: int | None
    box: Box | None


class TextEntity(_EntityBase):
    """`source` is `model` on a name that a spaCy pipeline found."""

    type: EntityType
    source: Omittable[Literal["model"]] = None


class AmountEntity(_EntityBase):
    type: Literal["amount"]
    currency: str | None = None


class MrzEntity(_EntityBase):
    """The machine-readable zone of an identity document. Its value is the document's number."""

    type: Literal["mrz"]
    surname: str | None = None
    given_names: str | None = None
    birth_date: str | None = None
    expiry_date: str | None = None
    nationality: str | None = None
    issuer: str | None = None
    sex: str | None = None


ResultEntity = Annotated[TextEntity | AmountEntity | MrzEntity, Field(discriminator="type")]
