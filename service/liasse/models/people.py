"""The people of a folder, each with the papers that name them."""

from typing import Literal

from liasse.models.base import Model, Omittable
from liasse.models.checks import PaperPlace
from liasse.models.sale import Role

SaleRole = Literal["seller", "buyer", "former-owner", "other"]


class PersonMention(PaperPlace):
    """`value` is the name as this paper writes it. `differs` tells of a `party-mismatch`."""

    role: Role
    birth_date: Omittable[str] = None
    differs: bool = False


class Person(Model):
    """`role` is in the sale. A firm has a `legalForm`."""

    id: str
    name: str
    role: SaleRole
    surname: str
    given_names: Omittable[str] = None
    married_name: Omittable[str] = None
    birth_date: Omittable[str] = None
    legal_form: Omittable[str] = None
    mentions: list[PersonMention]


class People(Model):
    people: list[Person]
