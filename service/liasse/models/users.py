"""Users, their personal tokens and sessions, and the members of a folder."""

from typing import Literal

from liasse.models.base import Model, Record, Timestamp

FolderRole = Literal["reader", "editor"]


class Token(Model):
    id: str
    label: str
    timestamp: Timestamp
    digest: str


class User(Model):
    id: str
    """Rights go by this, so that a later account of the same name inherits none."""
    name: str
    is_admin: bool
    password_hash: str
    tokens: tuple[Token, ...] = ()


class Users(Record):
    users: list[User]


class Session(Record):
    user_id: str | None
    """None for one that the server's own token began."""
    seal: str
    expires: Timestamp


class Members(Record):
    roles: dict[str, FolderRole]
    """By the user's id."""
