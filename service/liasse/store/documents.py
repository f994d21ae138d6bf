"""What people do to a document: submit, retry, cancel, delete."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from liasse import clock
from liasse.errors import LiasseError
from liasse.file_format import Format, InputFile, identify_file
from liasse.store import answers, corrections, errands, folders, locks
from liasse.store.files import DRAFT_NAME, names_in, remove_tree, sync, write_atomically
from liasse.store.flags import raise_flag, remove_flag
from liasse.store.incoming import IncomingFile, display_name
from liasse.store.outcomes import write_error
from liasse.store.paths import Document, Folder
from liasse.store.records import Json, Request, new_job_id, read_password, read_request
from liasse.store.states import State, no_such_document, state_under_lock

SubmitStatus = Literal["queued", "already-pending", "already-read"]

_CANCELLED = LiasseError("cancelled", "The job was cancelled. Retry to run it again.")


@dataclass(frozen=True)
class ReadOptions:
    """How a document is to be read. With no password, the stored one still applies."""

    options: dict[str, str] | None = None
    password: str | None = None
    analyze: bool = False

    def are_met_by(self, document: Document, request: Request) -> bool:
        same_password = self.password is None or self.password == read_password(document)
        return same_password and (self.options is None or self.options == request.options)


@dataclass(frozen=True)
class UploadedFile:
    """A file that is whole on disk, and may now be kept."""

    incoming: IncomingFile
    format: Format
    file_name: str
    source: Json

    @classmethod
    def of(cls, incoming: IncomingFile, file_name: str, source: Json | None = None) -> Self:
        kind = identify_file(incoming.path)
        if kind is Format.TEXT and source and "html" in source.get("contentType", ""):
            kind = Format.HTML
        incoming.sync()
        return cls(incoming, kind, display_name(file_name), source or {"kind": "upload"})


def submit(
    folder: Folder,
    arrival: UploadedFile,
    wishes: ReadOptions,
    admit: Callable[[], None] = lambda: None,
) -> tuple[Document, SubmitStatus]:
    """Keep a file and owe its reading. `admit` may refuse, and is asked only for a new job."""
    with folder.changing():
        return submit_under_lock(folder, arrival, wishes, admit)


def submit_under_lock(
    folder: Folder,
    arrival: UploadedFile,
    wishes: ReadOptions,
    admit: Callable[[], None] = lambda: None,
) -> tuple[Document, SubmitStatus]:
    document = folder.document(arrival.incoming.hash)
    state = state_under_lock(document)
    known = state.request if state else None
    is_same = (
        known and document.original(arrival.format).is_file() and wishes.are_met_by(document, known)
    )
    verdict: SubmitStatus = "queued"
    if state and is_same and state.status != "error":
        verdict = "already-read" if state.status == "done" else "already-pending"
    else:
        admit()
        arrived = known.timestamp if known else clock.timestamp()
        request = Request(file_name=arrival.file_name, timestamp=arrived, source=arrival.source)
        try:
            arrival.incoming.move_to(document.original(arrival.format))
            _start_job(document, request, wishes, arrival.source["kind"])
        except OSError:
            if known is None:
                _erase(document)
            raise
    if wishes.analyze or (verdict == "queued" and folders.description_of(folder).analyze):
        _owe_analysis(document, arrival.file_name)
    return document, verdict


def analyze(document: Document, admit: Callable[[], None]) -> None:
    with document.folder.changing():
        _, request = _stored(document)
        original_of(document)
        admit()
        _owe_analysis(document, request.file_name)


def _owe_analysis(document: Document, file_name: str) -> None:
    if answers.load(document).analysis is None:
        errands.owe(document.analysis, "analysis", file_name, {})


def withdraw_analysis(document: Document) -> None:
    with document.folder.changing():
        _stored(document)
        errands.erase(document.analysis, "cancelled")


def retry(
    document: Document, wishes: ReadOptions, admit: Callable[[], None] = lambda: None
) -> SubmitStatus:
    with document.folder.changing():
        state, request = _stored(document)
        if state.status == "processing" and wishes.are_met_by(document, request):
            return "already-pending"
        if request.kind == "read":
            original_of(document)
        admit()
        _start_job(document, request, wishes, "retry")
    return "queued"


def cancel(document: Document) -> None:
    """Stop the job if there is one. A document that has already ended is left as it is."""
    with document.folder.changing():
        state, request = _stored(document)
        if state.status == "processing":
            with suppress(OSError):  # With no room to say why, it shows as interrupted.
                request = request.model_copy(update={"job_id": state.entry["jobId"]})
                request.save(document.request)
                write_error(document, request, _CANCELLED)
            remove_flag(document, "cancelled")
            remove_tree(document.work)


def delete(document: Document) -> None:
    with document.folder.changing():
        if state_under_lock(document) is None:
            raise no_such_document()
        _erase(document)


def correct(document: Document, values: dict[str, str | None]) -> None:
    with document.folder.changing():
        _stored(document)
        corrections.save(document, values)


def original_of(document: Document) -> tuple[Path, Format]:
    if kind := document.stored_format():
        return document.original(kind), kind
    raise LiasseError("not-found", "The original file is not in uploads/. Send it again.")


def source_of(document: Document) -> InputFile:
    request = read_request(document)
    content_type = request.source.get("contentType") if request else None
    return InputFile(*original_of(document), read_password(document), content_type)


def _stored(document: Document) -> tuple[State, Request]:
    state = state_under_lock(document)
    if state is None or state.request is None:
        raise no_such_document()
    return state, state.request


def _start_job(document: Document, request: Request, wishes: ReadOptions, reason: str) -> None:
    job_id = new_job_id()
    options = request.options if wishes.options is None else wishes.options
    if wishes.password is not None:
        write_atomically(document.password, wishes.password.encode())
    # This also syncs the directory that the original was moved into.
    request.model_copy(update={"job_id": job_id, "options": options}).save(document.request)
    raise_flag(document, job_id, request, reason)
    with suppress(OSError):  # They no longer count, whether they go or not.
        _forget_reading(document)


def _forget_reading(document: Document) -> None:
    remove_tree(document.work)
    document.error.unlink(missing_ok=True)
    document.result.unlink(missing_ok=True)


def _erase(document: Document) -> None:
    folder = document.folder
    errands.erase(document.analysis, "deleted")
    remove_flag(document, "deleted")
    _forget_reading(document)
    locks.remove_if_free(document.owner_lock)
    (folder.cache / DRAFT_NAME).unlink(missing_ok=True)
    # The request goes last: were we killed here, what is left would still be listed.
    names = names_in(folder.uploads)
    for name in sorted(names, key=lambda name: name == document.request.name):
        if name == DRAFT_NAME or name.startswith(f"{document.hash}."):
            (folder.uploads / name).unlink()
    if names:
        sync(folder.uploads)
