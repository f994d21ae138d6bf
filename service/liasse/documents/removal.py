"""Cancelling a document's job, and erasing documents and folders."""

from contextlib import suppress

from liasse.documents.states import document_state_under_lock, existing_state_under_lock
from liasse.errors import LiasseError
from liasse.models.result import Pending
from liasse.queue.enqueue import remove_job
from liasse.queue.flags import remove_flag
from liasse.store import folders, staging
from liasse.store.files import DRAFT_NAME, names_in, remove_tree, sync
from liasse.store.outcomes import write_error
from liasse.store.paths import Document, Folder
from liasse.store.records import DamagedFileError, save_record


def cancel(document: Document) -> None:
    """Stop the job if there is one. An earlier result stays."""
    with document.folder.changing():
        state, job = existing_state_under_lock(document)
        if not isinstance(state.entry, Pending):
            return
        job = job.model_copy(update={"job_id": state.entry.job_id})
        with suppress(OSError):  # With no room to say why, it shows as interrupted.
            with suppress(DamagedFileError):
                save_record(job, document.job.meta)
            write_error(document.job, job, LiasseError("cancelled.job"))
        remove_flag(document.job, "cancelled")
        staging.discard(document)


def erase(document: Document) -> None:
    with document.folder.changing():
        if document_state_under_lock(document) is None:
            raise LiasseError("not-found.document")
        erase_under_lock(document)


def erase_under_lock(document: Document) -> None:
    folder, files = document.folder, document.job
    remove_job(document.analysis_job, "deleted")
    remove_flag(files, "deleted")
    remove_tree(files.work)
    for path in (files.error, files.result, folder.cache / DRAFT_NAME):
        path.unlink(missing_ok=True)
    # The .meta goes last: were we killed here, what is left would still be listed.
    names = names_in(folder.uploads)
    for name in sorted(names, key=lambda name: name == files.meta.name):
        if name == DRAFT_NAME or name.startswith(f"{document.hash}."):
            (folder.uploads / name).unlink()
    if names:
        sync(folder.uploads)


def erase_folder(folder: Folder) -> None:
    with folder.changing():
        folders.require(folder)
        for files in folder.flagged():
            remove_flag(files, "deleted")
        remove_tree(folder.cache)
        remove_tree(folder.uploads)
