"""What people typed. Kept beside the original, it outlasts results."""

from liasse.models.fields import DOCUMENT_TYPE, Correction, Corrections
from liasse.store.paths import Document
from liasse.store.records import load_record, load_unless_damaged, save_record


def read_corrections(document: Document) -> Corrections | None:
    """Raises DamagedFileError."""
    return load_record(Corrections, document.corrections)


def corrected_type(document: Document) -> str | None:
    corrections = load_unless_damaged(Corrections, document.corrections)
    return corrections.values.get(DOCUMENT_TYPE) if corrections else None


def append_corrections(document: Document, changes: list[Correction]) -> None:
    """The caller holds the folder's lock."""
    before = read_corrections(document) or Corrections(values={})
    save_record(before.extended(changes), document.corrections)
