"""What people typed. Kept beside the original, it outlasts results."""

from liasse.models.corrections import Corrections
from liasse.store.paths import Document
from liasse.store.records import load_record, save_record


def read_corrections(document: Document) -> Corrections | None:
    """Raises DamagedFileError."""
    return load_record(Corrections, document.corrections)


def save_corrections(document: Document, corrections: Corrections) -> None:
    """The caller holds the folder's lock."""
    save_record(corrections, document.corrections)
    document.folder.data.renew_lessons_token()
