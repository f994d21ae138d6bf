"""Who did what in a folder. An event holds nothing that a document says, not even its name."""

from typing import Literal, NamedTuple

from liasse.models.base import Model, Omittable, Timestamp

Action = Literal[
    "read",
    "searched",
    "exported",
    "created",
    "added",
    "requested",
    "retried",
    "cancelled",
    "analysed",
    "corrected",
    "approved",
    "queried",
    "split",
    "dismissed",
    "raised-again",
    "reconciled",
    "checklist-changed",
    "account-chosen",
    "subscribed",
    "unsubscribed",
    "changed",
    "renamed",
    "reordered",
    "moved-out",
    "moved-in",
    "trashed",
    "restored",
    "erased",
    "member-set",
    "member-removed",
    "user-added",
    "user-changed",
    "user-removed",
]
Via = Literal["token", "command-line", "inbox", "download", "expiry"]


class Author(NamedTuple):
    """Of a change: a user, or else the way that it came."""

    user: str | None = None
    via: Via | None = None
    address: str | None = None


COMMAND_LINE = Author(via="command-line")


class Event(Model):
    """With no `fileHash`, it is about the folder itself."""

    timestamp: Timestamp
    user: str | None
    action: Action
    file_hash: str | None
    via: Omittable[Via] = None
    page: Omittable[int] = None
    """The first of the paper that was changed."""
    fields: Omittable[list[str]] = None
    """The names of what was changed, never the values."""
    format: Omittable[str] = None
    member: Omittable[str] = None
    """The user whose role or account was changed."""
    role: Omittable[str] = None
    folder_hash: Omittable[str] = None
    """In the office's history, of the folder that was erased."""


class ShownEvent(Event):
    file_name: Omittable[str] = None
    """The document's present name, while it is in the folder or its bin."""


class History(Model):
    """The latest first. Give `next` as `before` for those that came earlier."""

    events: list[ShownEvent]
    next: str | None
    kept_days: int
