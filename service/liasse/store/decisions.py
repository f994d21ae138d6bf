"""What people said of a statement's lines. It is kept beside it, and goes when that does."""

from liasse.models.reconciliation import Decision, Decisions
from liasse.store.files import sync
from liasse.store.paths import Document
from liasse.store.records import load_record, load_unless_damaged, save_record


def decisions_on(document: Document) -> dict[str, Decision]:
    """A damaged file decides nothing."""
    stored = load_unless_damaged(Decisions, document.links)
    return stored.lines if stored else {}


def save_decision(document: Document, line_id: str, decision: Decision | None) -> None:
    """The caller holds the folder's lock. Raises DamagedFileError."""
    stored = load_record(Decisions, document.links)
    lines = {key: each for key, each in stored.lines.items() if key != line_id} if stored else {}
    if decision:
        lines[line_id] = decision
    if lines:
        save_record(Decisions(lines=lines), document.links)
    elif stored:
        document.links.unlink()
        sync(document.folder.uploads)
