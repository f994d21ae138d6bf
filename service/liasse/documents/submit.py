"""Asking for a document to be read: by sending it, or by retrying it."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Self

from liasse import clock
from liasse.documents.analysis import enqueue_analysis, resume_analysis
from liasse.documents.removal import erase_under_lock
from liasse.documents.states import (
    DocumentState,
    document_state_under_lock,
    existing_state_under_lock,
)
from liasse.documents.transfer import transfer_document
from liasse.errors import LiasseError, LockTimeoutError
from liasse.file_format import Format, identify_file
from liasse.models.bin import BinRecord
from liasse.models.job import EXTRACT, READ, Job, JobOptions, Origin, new_job_id
from liasse.models.result import Pending
from liasse.queue.flags import disown, write_flag
from liasse.store import folders, staging
from liasse.store.callers import OFFICE, Caller
from liasse.store.documents import has_intact_original, original_of, read_password, save_password
from liasse.store.files import sync
from liasse.store.guidance import has_changed_since
from liasse.store.incoming import IncomingFile, display_name
from liasse.store.jobs import read_job
from liasse.store.pages import saved_page_count
from liasse.store.paths import Document, Folder
from liasse.store.records import DamagedFileError, load_unless_damaged, save_record

log = logging.getLogger(__name__)

SubmitStatus = Literal["queued", "already-pending", "already-read"]
Admit = Callable[[], None]
"""May refuse a new job, by raising."""


@dataclass(frozen=True)
class ReadOptions:
    """What is None stays as it was."""

    options: JobOptions | None = None
    password: str | None = None
    analyze: bool = False

    def are_met_by(self, state: DocumentState) -> bool:
        """Whether the pending job, or else the result, is what is asked for."""
        is_pending = isinstance(state.entry, Pending)
        current = state.job if is_pending else state.result
        if current is None or self.options not in (None, current.options):
            return False
        return self.password in (None, read_password(state.document, for_new_reading=is_pending))


@dataclass(frozen=True)
class UploadedFile:
    """A file that is whole on disk, and may now be kept."""

    incoming: IncomingFile
    format: Format
    file_name: str
    origin: Origin

    @classmethod
    def of(cls, incoming: IncomingFile, file_name: str, origin: Origin | None = None) -> Self:
        origin = origin or Origin()
        file_format = identify_file(incoming.path)
        if file_format is Format.TEXT and "html" in (origin.content_type or ""):
            file_format = Format.HTML
        incoming.sync()
        return cls(incoming, file_format, display_name(file_name), origin)


def submit(
    folder: Folder,
    upload: UploadedFile,
    wanted: ReadOptions,
    admit: Admit = lambda: None,
    *,
    create: bool = True,
    by: Caller = OFFICE,
) -> tuple[Document, SubmitStatus]:
    """Keep a file, and enqueue its reading."""
    with folders.adding_to(folder, create=create, by=by):
        return submit_under_lock(folder, upload, wanted, admit)


def submit_under_lock(
    folder: Folder, upload: UploadedFile, wanted: ReadOptions, admit: Admit = lambda: None
) -> tuple[Document, SubmitStatus]:
    document = folder.document(upload.incoming.hash)
    if read_job(document.binned.job) and not document.is_stored():
        restore_under_lock(document)  # A second copy would hide its corrections.
    state = document_state_under_lock(document)
    is_stored = has_intact_original(document)
    status: SubmitStatus = "queued"
    if state and is_stored and not state.needs_retry and wanted.are_met_by(state):
        status = "already-pending" if isinstance(state.entry, Pending) else "already-read"
    else:
        admit()
        _store(document, upload, wanted, state.job if state else None)
    if wanted.analyze or (status == "queued" and folders.description_of(folder).analyze):
        with suppress(DamagedFileError):  # The result warns of it.
            enqueue_analysis(document, upload.file_name)
    return document, status


def _store(
    document: Document, upload: UploadedFile, wanted: ReadOptions, known: Job | None
) -> None:
    job = Job(
        file_name=upload.file_name,
        timestamp=known.timestamp if known else clock.timestamp(),
        options=known.options if known else JobOptions(),
        stored_arguments=upload.origin.model_dump(),
        first_folder=known.first_folder if known else None,
    )
    try:
        # An earlier release may have stored it under another extension, which stays.
        upload.incoming.move_to(document.stored_original() or document.original(upload.format))
        _start_job(document, job, wanted, reason=upload.origin.kind)
    except OSError:
        if known is None:
            erase_under_lock(document)
        raise


def retry(document: Document, wanted: ReadOptions, admit: Admit = lambda: None) -> SubmitStatus:
    with document.folder.changing():
        state, job = existing_state_under_lock(document)
        pending_kind = state.entry.kind if isinstance(state.entry, Pending) else None
        if pending_kind not in (None, EXTRACT) and wanted.are_met_by(state):
            return "already-pending"
        if job.kind == READ:
            original_of(document)
        admit()
        _start_job(document, job, wanted, reason="retry")
    return "queued"


def retry_extraction(document: Document, admit: Admit = lambda: None) -> SubmitStatus:
    """Find its values again from its saved pages, with no OCR."""
    with document.folder.changing():
        return _retry_extraction_under_lock(document, admit)


def _retry_extraction_under_lock(document: Document, admit: Admit = lambda: None) -> SubmitStatus:
    state, job = existing_state_under_lock(document)
    if isinstance(state.entry, Pending):
        return "already-pending"
    saved_page_count(document)
    admit()
    if state.result:  # A reading that was cancelled may have asked for other options.
        job = job.model_copy(update={"options": state.result.options})
    _start_job(document, job, ReadOptions(), reason="retry", kind=EXTRACT)
    return "queued"


def extract_unless_approved(document: Document) -> None:
    """The caller holds the folder's lock."""
    state = document_state_under_lock(document)
    if state and state.has_unapproved_papers:
        with suppress(LiasseError):  # Its pages are not saved.
            _retry_extraction_under_lock(document)


def restore_under_lock(document: Document) -> None:
    """From its folder's bin."""
    record = load_unless_damaged(BinRecord, document.binned.bin_record)
    transfer_document(document.binned, document.folder)
    if has_changed_since(record, document.folder):
        extract_unless_approved(document)
    document.bin_record.unlink(missing_ok=True)


def extract_later(documents: Iterable[Document]) -> None:
    """After something that they follow from has changed."""
    for document in documents:
        try:
            with suppress(LiasseError):  # It was erased meanwhile, or its pages were.
                retry_extraction(document)
        except LockTimeoutError:  # The change is made, and other folders must still follow it.
            log.warning("not extracted again, since its folder is locked %s", document)


def _start_job(
    document: Document, job: Job, wanted: ReadOptions, *, reason: str, kind: str | None = None
) -> None:
    job_id, options = new_job_id(), wanted.options or job.options
    if wanted.password is not None:
        save_password(document, wanted.password)
    elif not document.job.flag.exists():
        document.staged_password.unlink(missing_ok=True)
    try:
        # This also syncs the directory that the original was moved into.
        save_record(
            job.model_copy(update={"job_id": job_id, "options": options}), document.job.meta
        )
    except DamagedFileError:
        if options != job.options:  # The flag alone can ask for a reading, but not for these.
            raise
        sync(document.folder.uploads)
    write_flag(document.job, job_id, kind or job.kind, host=job.target.host, reason=reason)
    disown(document.job)
    with suppress(DamagedFileError):  # The result warns of it.
        resume_analysis(document, job.file_name)
    with suppress(OSError):  # They no longer count, whether they go or not.
        document.job.error.unlink(missing_ok=True)
        if kind != EXTRACT or document.job.result.exists():
            staging.discard_pages(document)
