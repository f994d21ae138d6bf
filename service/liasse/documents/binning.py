"""The bin: documents and folders that are out of sight, and can be had back for a time."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from liasse import clock
from liasse.documents.learning import passing_on_lessons
from liasse.documents.listing import list_states
from liasse.documents.removal import erase_folder_under_lock, erase_under_lock
from liasse.documents.states import DocumentState, existing_state, existing_state_under_lock
from liasse.documents.submit import ReadOptions, extract_later, restore_under_lock, retry
from liasse.documents.transfer import transfer_document, transfer_folder
from liasse.errors import LiasseError, LockTimeoutError
from liasse.models.bin import BinnedDocument, BinnedFolder, BinRecord
from liasse.models.history import Author
from liasse.store import folders, history
from liasse.store.callers import Caller
from liasse.store.guidance import bin_record_for, has_changed_since
from liasse.store.jobs import read_job
from liasse.store.paths import DataDir, Document, Folder
from liasse.store.records import load_unless_damaged, write_json

log = logging.getLogger(__name__)

KEPT_DAYS = 30
_KEPT_SECONDS = KEPT_DAYS * 86_400


def trash(document: Document) -> bool:
    """False if it was in the bin already."""
    with document.folder.changing():
        if document.is_in_bin():
            return False
        existing_state_under_lock(document)
        # Beforehand, so that it moves with the rest.
        write_json(bin_record_for(document.folder), document.bin_record)
        transfer_document(document, document.folder.bin)
    return True


def restore(document: Document) -> bool:
    """False if it was not in the bin."""
    with document.folder.changing():
        if not document.is_in_bin():
            existing_state_under_lock(document)
            return False
        restore_under_lock(document)
    _read_if_lost([existing_state(document)])
    return True


@contextmanager
def sending(document: Document, author: Author) -> Iterator[None]:
    """Around its submission, which restores it if it is in the bin."""
    if not document.is_in_bin():
        yield
        return
    with passing_on_lessons(document.folder, restored=document):
        yield
    history.record(document.folder, author, "restored", document.hash)


def trash_folder(folder: Folder) -> bool:
    """False if it was in the bin already."""
    with folder.changing():
        if folder.is_in_bin():
            return False
        write_json(bin_record_for(folders.require(folder)), folder.bin_record)
        transfer_folder(folder, folder.binned)
    return True


def restore_folder(folder: Folder) -> bool:
    """False if it was not in the bin."""
    with folder.changing():
        if not folder.binned.uploads.exists():
            folders.require(folder)
            return False
        record = load_unless_damaged(BinRecord, folder.binned.bin_record)
        transfer_folder(folder.binned, folder)
        folder.bin_record.unlink(missing_ok=True)
    folders.announce_to_same_client(folder)
    states = list_states(folder)
    _read_if_lost(states)
    if has_changed_since(record, folder):
        extract_later(each.document for each in states if each.has_unapproved_papers)
    return True


def documents_in_bin(folder: Folder) -> list[BinnedDocument]:
    """The latest first."""
    with folder.reading():
        documents = map(folders.require(folder).bin.document, folder.bin.document_hashes())
        entries = [
            BinnedDocument(file_hash=each.hash, file_name=job.file_name, **_dates(each))
            for each in documents
            if (job := read_job(each.job))
        ]
    return sorted(entries, key=lambda each: (each.binned_at, each.file_hash), reverse=True)


def folders_in_bin(data: DataDir, caller: Caller) -> list[BinnedFolder]:
    """Those that the caller may read, the latest first."""
    entries = [
        BinnedFolder(
            folder_hash=each.hash,
            name=folders.name_of(each),
            document_count=each.document_count(),
            role=role,
            **_dates(each),
        )
        for each in data.binned_folders()
        if (role := caller.role_in(each))
    ]
    return sorted(entries, key=lambda each: each.binned_at, reverse=True)


def erase_expired(data: DataDir) -> list[Document | Folder]:
    """Gives what it has erased."""
    erased: list[Document | Folder] = []
    hashes = {each.hash for each in (*data.folders(), *data.binned_folders())}
    for folder in map(data.folder, sorted(hashes)):
        if _expired_in(folder):
            with suppress(LockTimeoutError), folder.changing():
                for each in _expired_in(folder):  # It may have been restored meanwhile.
                    if isinstance(each, Document):
                        erase_under_lock(each)
                    else:
                        erase_folder_under_lock(each)
                    log.info(
                        "erased from the bin %s", each if isinstance(each, Document) else each.hash
                    )
                    file_hashes = [each.hash] if isinstance(each, Document) else []
                    history.record_under_lock(folder, Author(via="expiry"), "erased", *file_hashes)
                    erased.append(each)
    return erased


def _expired_in(folder: Folder) -> list[Document | Folder]:
    """The documents in a binned folder's own bin keep their own dates."""
    limit = time.time() - _KEPT_SECONDS
    if folder.binned.uploads.exists() and _binned_at(folder.binned) < limit:
        return [folder.binned]
    place = folder.located().bin
    documents = map(place.document, sorted(place.document_hashes()))
    return [each for each in documents if _binned_at(each) < limit]


def _binned_at(binned: Document | Folder) -> float:
    """Without its record, the time of the last change there, which cannot be too early."""
    if record := load_unless_damaged(BinRecord, binned.bin_record):
        with suppress(ValueError, OverflowError):
            return clock.epoch_seconds(record.timestamp)
    with suppress(FileNotFoundError):
        return binned.bin_record.parent.stat().st_ctime
    return time.time()


def _dates(binned: Document | Folder) -> dict[str, str]:
    moment = _binned_at(binned)
    return {
        "binned_at": clock.timestamp(moment),
        "expires_at": clock.timestamp(moment + _KEPT_SECONDS),
    }


def _read_if_lost(states: Iterable[DocumentState]) -> None:
    """Those whose cache was deleted while they were in the bin."""
    for state in states:
        if not state.result and state.failure and state.failure.error.code == "interrupted":
            with suppress(LiasseError):  # It stays listed, as an error.
                retry(state.document, ReadOptions())
