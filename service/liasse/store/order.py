"""The order that people gave a folder's documents. Whoever changes it holds the folder's lock."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from liasse.errors import LiasseError
from liasse.models.folder import DocumentOrder
from liasse.models.problems import DocumentWarning
from liasse.store.jobs import read_job
from liasse.store.paths import Document, Folder
from liasse.store.records import DamagedFileError, damage_in, load_unless_damaged, save_record


def positions_in(folder: Folder) -> dict[str, int]:
    """By hash. Documents that have none follow the others, in order of arrival."""
    stored = load_unless_damaged(DocumentOrder, folder.order)
    return {each: position for position, each in enumerate(stored.file_hashes if stored else ())}


def warnings_of(folder: Folder) -> list[DocumentWarning]:
    return [damage.warning() for damage in damage_in((DocumentOrder, folder.order))]


def put_first(folder: Folder, file_hashes: list[str]) -> None:
    """The others follow as they were, and those in the bin keep their places."""
    present, named = folder.document_hashes(), set(file_hashes)
    if len(named) < len(file_hashes):
        raise LiasseError("bad-request.order")
    if not named <= present:
        raise LiasseError("not-found.selection")
    current = _whole_order(folder)
    others = present - named
    wanted = iter([*file_hashes, *(each for each in current if each in others)])
    _save(folder, (next(wanted) if each in present else each for each in current))


def put_last(document: Document) -> None:
    """One that is about to come from another folder, and may be older than those here."""
    with suppress(DamagedFileError):  # The folder warns of it.
        _save(document.folder, [*_whole_order(document.folder), document.hash])


def forget(document: Document) -> None:
    folder = replace(document.folder, is_own_bin=False)
    positions = positions_in(folder)
    if positions.pop(document.hash, None) is not None:
        _save(folder, positions)


def _whole_order(folder: Folder) -> list[str]:
    positions = positions_in(folder)
    kept = {each: place for place in (folder.bin, folder) for each in place.document_hashes()}

    def arrival(file_hash: str) -> tuple[str, str]:
        job = read_job(kept[file_hash].document(file_hash).job)
        return job.timestamp if job else "", file_hash

    placed = [each for each in positions if each in kept]
    return placed + sorted(kept.keys() - positions.keys(), key=arrival)


def _save(folder: Folder, file_hashes: Iterable[str]) -> None:
    save_record(DocumentOrder(file_hashes=list(file_hashes)), folder.order)
