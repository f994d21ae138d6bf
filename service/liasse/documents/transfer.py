"""Taking a document or a folder elsewhere, with its jobs. The caller holds both ends' locks."""

from liasse.errors import LiasseError
from liasse.queue.claims import withdraw_from_owner
from liasse.store.moves import Move
from liasse.store.paths import Document, Folder


def transfer_document(document: Document, target: Folder) -> None:
    if target.document(document.hash).is_stored():
        raise LiasseError("conflict.two-copies")
    for files in (document.job, document.analysis_job):
        withdraw_from_owner(files)
    _make(document.folder, target, document.hash)


def transfer_folder(folder: Folder, target: Folder) -> None:
    if target.uploads.exists():
        raise LiasseError("conflict.two-copies")
    for files in folder.flagged():
        withdraw_from_owner(files)
    _make(folder, target, None)


def _make(source: Folder, target: Folder, file_hash: str | None) -> None:
    try:
        source.data.moves.make(Move(source.directory, target.directory, file_hash))
    finally:
        source.data.renew_lessons_token()
