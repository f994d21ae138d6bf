"""Cancelling a document's job, and erasing documents and folders."""

from contextlib import suppress
from pathlib import Path

from liasse.documents.states import existing_state_under_lock
from liasse.errors import LiasseError
from liasse.models.result import Pending
from liasse.queue.enqueue import remove_job
from liasse.queue.flags import remove_flag
from liasse.store import folders, order, staging
from liasse.store.files import DRAFT_NAME, names_in, remove_tree, sync
from liasse.store.outcomes import write_error
from liasse.store.paths import Document, Folder
from liasse.store.records import DamagedFileError, save_record


def cancel(document: Document) -> bool:
    """Stop its job; False if there is none. An earlier result stays."""
    with document.folder.changing():
        state, job = existing_state_under_lock(document)
        if not isinstance(state.entry, Pending):
            return False
        job = job.model_copy(update={"job_id": state.entry.job_id})
        with suppress(OSError):  # With no room to say why, it shows as interrupted.
            with suppress(DamagedFileError):
                save_record(job, document.job.meta)
            write_error(document.job, job, LiasseError("cancelled.job"))
        remove_flag(document.job, "cancelled")
        staging.discard(document)
    return True


def erase(document: Document, *, only_if_binned: bool = False) -> None:
    """Wherever it is: in its folder, in that folder's bin, or in the bin with its folder."""
    folder = document.folder
    with folder.changing():
        found = [each for each in (folder, *folder.bins) if document.hash in each.document_hashes()]
        if not found:
            raise LiasseError("not-found.document")
        if only_if_binned and folder in found:
            raise LiasseError("conflict.not-in-bin")
        for place in found:
            erase_under_lock(place.document(document.hash))


def erase_under_lock(document: Document) -> None:
    folder, files = document.folder, document.job
    remove_job(document.analysis_job, "deleted")
    remove_flag(files, "deleted")
    remove_tree(files.work)
    _remove_files_of(document, folder.cache)
    _remove_files_of(document, folder.uploads)
    with suppress(OSError):  # A full disk must not hold up an erasure.
        order.forget(document)


def _remove_files_of(document: Document, directory: Path) -> None:
    # The .meta goes last: were we killed here, what is left would still be listed.
    names = names_in(directory)
    for name in sorted(names, key=lambda name: name == document.job.meta.name):
        if name == DRAFT_NAME or name.startswith(f"{document.hash}."):
            (directory / name).unlink()
    if names:
        sync(directory)


def erase_folder(folder: Folder, *, only_if_binned: bool = False) -> None:
    """In the bin or not."""
    with folder.changing():
        folders.require(folder.located())
        if only_if_binned and folder.exists():
            raise LiasseError("conflict.not-in-bin")
        erase_folder_under_lock(folder)
        erase_folder_under_lock(folder.binned)


def erase_folder_under_lock(folder: Folder) -> None:
    for files in folder.flagged():
        remove_flag(files, "deleted")
    remove_tree(folder.cache)
    remove_tree(folder.uploads)
