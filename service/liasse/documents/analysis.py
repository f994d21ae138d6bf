"""Asking for Claude's analysis of a document."""

from collections.abc import Callable

from liasse.documents.states import existing_state_under_lock
from liasse.models.job import ANALYSIS, NoArguments
from liasse.queue.enqueue import enqueue, remove_job
from liasse.queue.flags import remove_flag
from liasse.store.analyses import read_analysis
from liasse.store.documents import original_of
from liasse.store.paths import Document


def request_analysis(document: Document, admit: Callable[[], None]) -> None:
    with document.folder.changing():
        _, job = existing_state_under_lock(document)
        original_of(document)
        admit()
        enqueue_analysis(document, job.file_name)


def enqueue_analysis(document: Document, file_name: str) -> None:
    """Unless it has one. The caller holds the folder's lock."""
    if read_analysis(document).analysis is None:
        enqueue(document.analysis_job, ANALYSIS, file_name, NoArguments())


def suspend_analysis(document: Document) -> None:
    """Of a document that could not be read. Its `.meta` stays, to say that it was asked for.

    The caller holds the folder's lock.
    """
    if not document.job.flag.exists() and not document.job.result.exists():  # Nor has been since.
        remove_flag(document.analysis_job, "unread")


def resume_analysis(document: Document, file_name: str) -> None:
    """As an unread document is tried again. The caller holds the folder's lock."""
    if document.analysis_job.meta.exists() and not document.job.result.exists():
        enqueue_analysis(document, file_name)


def cancel_analysis(document: Document) -> None:
    with document.folder.changing():
        existing_state_under_lock(document)
        remove_job(document.analysis_job, "cancelled")
