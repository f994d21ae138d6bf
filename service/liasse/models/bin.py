"""What is in the bin."""

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.folder import Client
from liasse.models.users import FolderRole


class BinRecord(Record):
    """`.binned`: when it went to the bin, and what its values then followed from."""

    timestamp: Timestamp
    client: Omittable[Client] = None
    lessons: Omittable[str] = None
    """The digest of what its folder knew of suppliers."""


class _Binned(Model):
    binned_at: Timestamp
    expires_at: Timestamp


class BinnedDocument(_Binned):
    file_hash: str
    file_name: str


class BinnedFolder(_Binned):
    folder_hash: str
    name: str
    document_count: int
    role: FolderRole
    """The caller's."""
