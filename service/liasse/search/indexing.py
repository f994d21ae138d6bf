"""Bringing the index up to date with the results, whichever machine wrote them.

The index records how far it has got, so any process can carry on from there.
"""

import logging
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from liasse.documents.states import document_state
from liasse.models.result import Result
from liasse.search.database import Database, DiscardedError, UnavailableError, opened
from liasse.search.terms import IndexedPage, indexed_pages
from liasse.store.changes import FolderVersion
from liasse.store.outcomes import result_versions
from liasse.store.paths import DataDir, Document, Folder

log = logging.getLogger(__name__)

PARTLY_INDEXED = ""
"""Stands for the version of a folder, and equals none."""

BATCH_PAGES = 300
_RECENT_SECONDS = 60
_MOST_RECENT = 20


class _StaleFolder(NamedTuple):
    folder: Folder
    version: str | None
    """None if it is gone."""
    modified: float


class _Entry(NamedTuple):
    document: Document
    name: str
    pages: list[IndexedPage]


def last_unindexed_change(data: DataDir, folders: Collection[Folder] | None) -> float | None:
    """Its time, or None if the index is up to date. It costs three system calls a folder.

    Here and below, None for `folders` stands for all.
    """
    try:
        with opened(data.search_index) as index:
            indexed = index.folder_versions()
    except UnavailableError:
        return 0
    return max((each.modified for each in _stale_folders(data, folders, indexed)), default=None)


def index_batch(
    data: DataDir, folders: Collection[Folder] | None, searched: Collection[str] = ()
) -> bool:
    """Index some hundreds of pages. True if none is left.

    Erased folders go first, then those whose hash is `searched`, then those that changed last.
    """

    def urgency(stale: _StaleFolder) -> tuple[bool, bool, float]:
        return stale.version is not None, stale.folder.hash not in searched, -stale.modified

    def attempt() -> bool:
        room = BATCH_PAGES
        with opened(data.search_index, to_write=True, create=True) as index:
            stale = _stale_folders(data, folders, index.folder_versions())
            for folder, version, _ in sorted(stale, key=urgency):
                if (room := _update(index, folder, version, room)) <= 0:
                    return False
        return True

    try:
        return attempt()
    except DiscardedError:
        return attempt()


def recheck(data: DataDir, folders: Collection[Folder] | None) -> None:
    """Compare each result with the index: one that is edited in place changes no folder."""
    with suppress(UnavailableError), opened(data.search_index, to_write=True) as index:
        for folder in data.folders() if folders is None else folders:
            if result_versions(folder) != index.versions(folder.hash):
                index.set_folder_version(folder.hash, PARTLY_INDEXED)


def _stale_folders(
    data: DataDir, folders: Collection[Folder] | None, indexed: dict[str, str]
) -> list[_StaleFolder]:
    if folders is None:
        present = data.folders()
        folders = [*present, *map(data.folder, indexed.keys() - {each.hash for each in present})]
    stale = []
    for folder in folders:
        marks = FolderVersion.take(folder).marks
        modified = max(marks[1:])
        version = repr(marks) if modified else None
        if version != indexed.get(folder.hash):
            stale.append(_StaleFolder(folder, version, modified))
    return stale


def _update(index: Database, folder: Folder, version: str | None, room: int) -> int:
    """Returns how many pages there is still room for in the batch."""
    stored, indexed = result_versions(folder), index.versions(folder.hash)
    wanted = [folder.document(each) for each in stored if stored[each] != indexed.get(each)]
    # Results are read before the transaction, so that searches and erasures seldom wait.
    entries = []
    for document in _just_read_first(wanted):
        entries.append(entry := _entry_of(document))
        if (room := room - max(1, len(entry.pages))) <= 0:
            break
    with index.writing():
        absent = index.versions(folder.hash).keys() - stored.keys()
        index.erase(folder.hash, [each for each in absent if _is_gone(folder.document(each))])
        for document, name, pages in entries:
            if not _is_gone(document):  # An erasure after this look waits for the transaction.
                index.add(folder.hash, document.hash, name, stored[document.hash], pages)
        is_whole = len(entries) == len(wanted)
        index.set_folder_version(folder.hash, version if is_whole else PARTLY_INDEXED)
    return room


def _just_read_first(oldest_first: list[Document]) -> list[Document]:
    """The others stay in their order, on which the ranking of many hits relies."""
    recent = list(filter(_is_recent, oldest_first[-_MOST_RECENT:]))
    return list(dict.fromkeys(recent + oldest_first))


def _is_recent(document: Document) -> bool:
    with suppress(FileNotFoundError):
        return time.time() - document.job.result.stat().st_mtime < _RECENT_SECONDS
    return False


def _is_gone(document: Document) -> bool:
    return not document.job.result.exists()


def _entry_of(document: Document) -> _Entry:
    """A result that cannot be read has no pages, and is not tried again until it changes."""
    try:
        state = document_state(document, whole=True)
        if state and isinstance(state.result, Result):
            return _Entry(document, state.result.file_name, list(indexed_pages(state.result)))
    except (ArithmeticError, LookupError, ValueError):  # It must not hold up all the others.
        log.warning("not indexed folder=%s file=%s", document.folder.hash, document.hash)
    return _Entry(document, "", [])
