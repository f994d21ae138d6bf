"""A folder: its description and its feeds."""

from pydantic import Field

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.problems import Problem


class Client(Model):
    """Whose papers a folder holds."""

    name: str
    siren: Omittable[str] = None

    def is_same(self, other: "Client | None") -> bool:
        if other and self.siren and other.siren:
            return self.siren == other.siren
        return other is not None and self.name.casefold() == other.name.casefold()


class FolderDescription(Record):
    """`.folder`. With `analyze`, Claude is asked about each new document."""

    name: str
    name_set_by: Omittable[str] = None
    """The id of the user who gave it, unless an administrator did."""
    timestamp: str
    analyze: bool = False
    client: Omittable[Client] = None
    client_set_by: Omittable[str] = None
    """The id of the user who named it, unless an administrator did."""


class DocumentOrder(Record):
    """`.order`. It names the documents in the folder's bin too."""

    file_hashes: list[str]


class FeedEntry(Model):
    url: str
    title: str | None = None


class FeedRecord(Record):
    url: str
    host: str
    title: str | None = None
    etag: str | None = None
    modified: str | None = None
    last_polled: Timestamp | None = None
    last_error: Problem | None = None
    seen: list[str] = Field(default_factory=list)
    """Short hashes of the entries already met, the latest first."""
    waiting: list[FeedEntry] = Field(default_factory=list)
    """Those for which the queue had no room. The feed may no longer list them by the next poll."""
