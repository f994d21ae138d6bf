"""What people do to a document: submit, retry, cancel, delete."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from liasse import clock
from liasse.errors import LiasseError
from liasse.formats import Format, Source, identify_file
from liasse.store import corrections, locks
from liasse.store.files import DRAFT_NAME, names_in, remove_tree, sync_directory, write_whole
from liasse.store.flags import raise_flag, remove_flag
from liasse.store.incoming import Incoming, display_name
from liasse.store.layout import Document, Folder
from liasse.store.outcomes import write_error
from liasse.store.records import Request, new_job_id, read_password
from liasse.store.states import State, no_such_document, state_under_lock

Verdict = Literal["queued", "already-pending", "already-read"]

_CANCELLED = LiasseError("cancelled", "Reading was cancelled. Retry to read the document.")


@dataclass(frozen=True)
class Wishes:
    """How a document is to be read. With no password, the stored one still applies."""

    options: dict[str, str] | None = None
    password: str | None = None

    def are_met_by(self, document: Document, request: Request) -> bool:
        same_password = self.password is None or self.password == read_password(document)
        return same_password and (self.options is None or self.options == request.options)


def submit(
    folder: Folder,
    incoming: Incoming,
    file_name: str,
    wishes: Wishes,
    admit: Callable[[], None] = lambda: None,
) -> tuple[Document, Verdict]:
    """Keep a file and owe its reading. `admit` may refuse, and is asked only for a new job."""
    kind = identify_file(incoming.path)
    document = folder.document(incoming.hash)
    incoming.sync()
    with folder.changing():
        state = state_under_lock(document)
        known = state.request if state else None
        reusable = state and known and document.original(kind).is_file()
        if state and known and reusable and wishes.are_met_by(document, known):
            if state.status == "processing":
                return document, "already-pending"
            if state.status == "done":
                return document, "already-read"
        admit()
        arrived = known.timestamp if known else clock.timestamp()
        request = Request(file_name=display_name(file_name), timestamp=arrived)
        try:
            incoming.move_to(document.original(kind))
            _start_job(document, request, wishes, "upload")
        except OSError:
            if known is None:
                _erase(document)
            raise
    return document, "queued"


def retry(document: Document, wishes: Wishes, admit: Callable[[], None] = lambda: None) -> Verdict:
    with document.folder.changing():
        state, request = _stored(document)
        if state.status == "processing" and wishes.are_met_by(document, request):
            return "already-pending"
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


def source_of(document: Document) -> Source:
    return Source(*original_of(document), read_password(document))


def _stored(document: Document) -> tuple[State, Request]:
    state = state_under_lock(document)
    if state is None or state.request is None:
        raise no_such_document()
    return state, state.request


def _start_job(document: Document, request: Request, wishes: Wishes, reason: str) -> None:
    job_id = new_job_id()
    options = request.options if wishes.options is None else wishes.options
    if wishes.password is not None:
        write_whole(document.password, wishes.password.encode())
    # This also syncs the directory that the original was moved into.
    request.model_copy(update={"job_id": job_id, "options": options}).save(document.request)
    raise_flag(document, job_id, reason)
    with suppress(OSError):  # They no longer count, whether they go or not.
        _forget_reading(document)


def _forget_reading(document: Document) -> None:
    remove_tree(document.work)
    document.error.unlink(missing_ok=True)
    document.result.unlink(missing_ok=True)


def _erase(document: Document) -> None:
    folder = document.folder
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
        sync_directory(folder.uploads)
