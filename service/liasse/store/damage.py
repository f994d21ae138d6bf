"""Looking for what needs a person: unreadable records, altered originals and stuck locks."""

import os
from collections.abc import Iterator

from liasse.errors import LiasseError, LockTimeoutError
from liasse.models.analysis import AnalysisRecord
from liasse.models.base import Record
from liasse.models.bin import BinRecord
from liasse.models.books import AccountChoices
from liasse.models.checklist import ChecklistEdits
from liasse.models.checks import Dismissals
from liasse.models.corrections import Corrections
from liasse.models.folder import DocumentOrder, FeedRecord, FolderDescription
from liasse.models.job import Job
from liasse.models.reconciliation import Decisions
from liasse.models.users import Members, Users
from liasse.store import locks
from liasse.store.documents import intact_original_of
from liasse.store.feeds import poll_jobs
from liasse.store.files import names_in
from liasse.store.paths import DataDir, Folder
from liasse.store.records import DamagedFileError, damage_in, load_strictly

_MODEL_OF_SUFFIX: dict[str, type[Record]] = {
    "meta": Job,
    "corrections": Corrections,
    "dismissals": Dismissals,
    "accounts": AccountChoices,
    "checklist": ChecklistEdits,
    "order": DocumentOrder,
    "links": Decisions,
    "analysis": AnalysisRecord,
    "folder": FolderDescription,
    "binned": BinRecord,
}


def find_damage(data: DataDir) -> Iterator[DamagedFileError]:
    yield from _damaged_rights(data)
    for folder in (*_folders_and_bins(data), data.critiques, data.webhooks):
        for name in sorted(names_in(folder.uploads)):
            if model := _MODEL_OF_SUFFIX.get(name.rpartition(".")[2]):
                yield from damage_in((model, folder.uploads / name))
        yield from damage_in(*((FeedRecord, poll.feed) for poll in poll_jobs(folder)))


def _folders_and_bins(data: DataDir) -> list[Folder]:
    folders = (*data.folders(), *data.binned_folders())
    return [place for folder in folders for place in (folder, folder.bin)]


def _damaged_rights(data: DataDir) -> Iterator[DamagedFileError]:
    members = ((Members, each.members) for each in (*data.folders(), *data.binned_folders()))
    return damage_in((Users, data.users), *members, load=load_strictly)


def find_stuck_locks(data: DataDir) -> Iterator[str]:
    for folder in data.folders_with_jobs():
        try:
            if locks.is_held(folder.lock):
                os.close(locks.acquire(folder.lock))
        except LockTimeoutError:
            pid = locks.holder_of(folder.lock)
            holder = f"Process {pid}" if pid else "A process, perhaps on another machine,"
            yield f"{holder} keeps the lock of folder {folder.hash}. Resume it or end it."


def find_damaged_originals(data: DataDir) -> Iterator[str]:
    """Reads every byte of them."""
    for document in (each for place in _folders_and_bins(data) for each in place.documents()):
        try:
            intact_original_of(document)
        except DamagedFileError as damage:
            yield str(damage)
        except OSError as error:
            yield f"The original of {document} cannot be read: {error.strerror}."
        except LiasseError:  # A download that is still owed has none.
            continue
