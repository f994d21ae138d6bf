"""The alarms of a folder's checks, and what people said to settle them."""

from pydantic import ConfigDict, Field, SerializeAsAny

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.fields import PaperTypeName, Place


class PaperPlace(Place):
    """A place on a paper of the folder, and the `value` that stands there."""

    file_hash: str
    file_name: str
    paper: int
    type: PaperTypeName
    value: str = ""


class CheckedPaper(Model):
    """`marked` is the paper that differs, or the copy that is not counted."""

    folder_hash: str
    file_hash: str
    paper: int
    file_name: str
    marked: bool


class CheckDetails(Model):
    """Each check adds its own keys. `field` or `value` tells two alarms on one paper apart."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": True})

    field: Omittable[str] = None
    value: Omittable[str] = None
    papers: list[CheckedPaper] = Field(default_factory=list)
    places: Omittable[list[PaperPlace]] = None
    """To be seen side by side: the first two disagree, or the first has expired by the second."""


class Check(Model):
    """`fileHashes` are of its own folder; `details.papers` may be of the client's others too."""

    id: str
    code: str
    message: str
    file_hashes: list[str]
    details: SerializeAsAny[CheckDetails]


class DismissedCheck(Check):
    note: str
    timestamp: Timestamp
    user: Omittable[str] = None
    """Who settled it, where there are accounts."""


class CheckList(Model):
    checks: list[Check]
    dismissed: list[DismissedCheck]


class Dismissal(Model):
    """It settles any alarm of that code, on its document, that has no fact but these."""

    code: str
    facts: list[str]
    """As digests, so that nothing of another document outlasts it here."""
    note: str
    timestamp: Timestamp
    by: Omittable[str] = None
    """The address that it came from."""
    user: Omittable[str] = None


class Dismissals(Record):
    """`<hash>.dismissals`."""

    dismissals: list[Dismissal]
