"""The alarms that people have settled. Each is kept beside a document, and goes when that does."""

from liasse.models.checks import Dismissal, Dismissals
from liasse.store.files import names_in, sync
from liasse.store.paths import DISMISSALS_SUFFIX, Document, Folder
from liasse.store.records import load_record, load_unless_damaged, save_record


def dismissals_in(folder: Folder) -> dict[str, list[Dismissal]]:
    """By the hash of their document. A damaged file settles nothing."""
    names = sorted(name for name in names_in(folder.uploads) if name.endswith(DISMISSALS_SUFFIX))
    return {
        name.removesuffix(DISMISSALS_SUFFIX): stored.dismissals
        for name in names
        if (stored := load_unless_damaged(Dismissals, folder.uploads / name))
    }


def read_dismissals(document: Document) -> list[Dismissal]:
    """Raises DamagedFileError."""
    stored = load_record(Dismissals, document.dismissals)
    return stored.dismissals if stored else []


def save_dismissals(document: Document, dismissals: list[Dismissal]) -> None:
    """The caller holds the folder's lock, and has read them under it."""
    if dismissals:
        save_record(Dismissals(dismissals=dismissals), document.dismissals)
    elif document.dismissals.exists():
        document.dismissals.unlink()
        sync(document.folder.uploads)
