"""Renaming a document, moving it to another folder, and ordering a folder's documents."""

from contextlib import suppress

from liasse.documents.states import existing_state_under_lock
from liasse.documents.submit import extract_unless_approved
from liasse.documents.transfer import transfer_document
from liasse.errors import LiasseError
from liasse.models.job import READ, Job
from liasse.queue.flags import read_flag, write_flag
from liasse.store import folders, order
from liasse.store.outcomes import relabel_outcomes
from liasse.store.paths import Document, Folder, changing_together
from liasse.store.records import save_record


def rename(document: Document, file_name: str) -> None:
    with document.folder.changing():
        job = _job_of_file(document).model_copy(update={"file_name": file_name})
        save_record(job, document.job.meta)
        relabel_outcomes(document.job, job)


def move(document: Document, target: Folder) -> Document:
    """It comes last there. Its values are found again, unless the client is the same."""
    source, arrived = document.folder, target.document(document.hash)
    with changing_together(source, target):
        job = _job_of_file(document)
        _require_room_for(arrived)
        if job.first_folder is None:
            save_record(job.model_copy(update={"first_folder": source.hash}), document.job.meta)
        client = folders.description_of(source).client
        if not (client and client.is_same(folders.description_of(target).client)):
            extract_unless_approved(document)  # Beforehand, so that the job moves with it.
        order.put_last(arrived)
        transfer_document(document, target)
        with suppress(OSError):  # The move is made, and Liasse needs none of this.
            order.forget(document)
            relabel_outcomes(arrived.job, job)
            for files in (arrived.job, arrived.analysis_job):
                if flag := read_flag(files):
                    write_flag(files, flag.job_id, flag.kind, host=flag.host, reason="moved")
    return arrived


def reorder(folder: Folder, file_hashes: list[str]) -> None:
    with folder.changing():
        order.put_first(folders.require(folder), file_hashes)


def _job_of_file(document: Document) -> Job:
    _, job = existing_state_under_lock(document)
    if job.kind != READ:
        raise LiasseError("conflict.not-downloaded")
    return job


def _require_room_for(document: Document) -> None:
    name = folders.name_of(folders.require(document.folder))
    if document.is_stored():
        raise LiasseError("conflict.already-there", folder=name)
    if document.binned.is_stored():
        raise LiasseError("conflict.already-in-bin", folder=name)
