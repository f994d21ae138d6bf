"""A folder: its description, its feeds and the alarms of its checks."""

from pydantic import ConfigDict, Field, SerializeAsAny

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
    timestamp: str
    analyze: bool = False
    client: Omittable[Client] = None


class FeedRecord(Record):
    url: str
    host: str
    title: str | None = None
    etag: str | None = None
    modified: str | None = None
    last_polled: Timestamp | None = None
    last_error: Problem | None = None
    seen: list[str] = Field(default_factory=list)
    """Short hashes of the entries already fetched, the latest first."""


class CheckDetails(Model):
    """Each check adds its own keys. `field` or `value` tells two alarms on one paper apart."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": True})

    field: Omittable[str] = None
    value: Omittable[str] = None


class Check(Model):
    code: str
    message: str
    file_hashes: list[str]
    details: SerializeAsAny[CheckDetails]
