"""Purchases and sales: their VAT, and the accounts that people choose for them."""

from typing import Literal

from liasse.models.base import Model, Record, Timestamp

Side = Literal["purchase", "sale"]
Standing = Literal["booked", "to-check", "not-booked", "left-out"]
Regime = Literal["charged", "reverse-charged", "foreign"]


class VatTotal(Model):
    """What one rate comes to. `rate` is null for tax whose rate the papers do not tell.

    Reverse-charged tax is both owed and deducted. Foreign tax cannot be deducted in France.
    """

    side: Side
    currency: str
    rate: str | None
    regime: Regime
    net: str
    tax: str
    paper_count: int
    to_check_count: int


class EntryNotice(Model):
    """A paper, or with no `page` a document, that is not simply booked. `remarks` say why."""

    file_hash: str
    file_name: str
    page: int | None
    standing: Standing
    remarks: list[str]


class BooksSummary(Model):
    vat: list[VatTotal]
    booked_count: int
    notices: list[EntryNotice]


class PaperAddress(Model):
    file_hash: str
    paper: int


class PartyAccount(Model):
    """A supplier or a customer. `id` is its auxiliary account; `account` is null until chosen."""

    id: str
    name: str
    side: Side
    account: str | None
    papers: list[PaperAddress]


class PartyAccounts(Model):
    parties: list[PartyAccount]


class AccountChoice(Model):
    """With no `account`, it takes back an earlier choice, which may be another folder's."""

    keys: list[str]
    """The party's names and identifiers as digests, so that none outlasts its documents here."""
    account: str | None
    timestamp: Timestamp


class AccountChoices(Record):
    """`.accounts`."""

    choices: list[AccountChoice]
