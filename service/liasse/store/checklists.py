"""The office's changes to the checklist of a sale, and those made in one folder."""

from liasse.models.checklist import ChecklistEdits, ItemEdit
from liasse.store.files import read_if_present, sync, write_atomically
from liasse.store.paths import DataDir, Folder
from liasse.store.records import load_record, save_record


def read_office_text(data: DataDir) -> str:
    return (read_if_present(data.office_checklist) or b"").decode("utf-8-sig", errors="replace")


def save_office_text(data: DataDir, text: str) -> None:
    with data.office.changing():
        if text.strip():
            write_atomically(data.office_checklist, text.encode())
        elif data.office_checklist.exists():
            data.office_checklist.unlink()
            sync(data.office.uploads)


def read_edits(folder: Folder) -> dict[str, ItemEdit]:
    """By the id of their item. Raises DamagedFileError."""
    stored = load_record(ChecklistEdits, folder.checklist)
    return stored.items if stored else {}


def save_edits(folder: Folder, edits: dict[str, ItemEdit]) -> None:
    """The caller holds the folder's lock. Raises DamagedFileError."""
    if edits:
        save_record(ChecklistEdits(items=edits), folder.checklist)
    elif read_edits(folder):
        folder.checklist.unlink()
        sync(folder.uploads)
