"""A folder's documents, each in exactly one state."""

import hashlib
from dataclasses import dataclass
from typing import Self

from pydantic_core import to_json

from liasse.store import locks
from liasse.store.changes import FolderVersion
from liasse.store.paths import Document, Folder
from liasse.store.records import Json
from liasse.store.states import State, current_state


def list_states(folder: Folder) -> list[State]:
    """Summaries in order of arrival, so that paging is not disturbed by new uploads."""
    found: dict[Document, State | None] = {}
    unseen = folder.documents() if folder.exists() else []
    while unseen:
        found |= {document: current_state(document) for document in unseen}
        # A download that has ended meanwhile has left a document, which must be listed instead.
        vanished = any(found[document] is None for document in unseen) and folder.exists()
        unseen = [each for each in folder.documents() if each not in found] if vanished else []
    states = filter(None, found.values())
    return sorted(states, key=lambda state: state.request.timestamp if state.request else "")


def _with_analyses(folder: Folder) -> list[State]:
    """Their flags are read first: an answer is written before its flag goes."""
    flagged = [each for each in folder.flagged() if each != each.subject]
    analyses = [state for each in flagged if (state := current_state(each))]
    states = list_states(folder)
    read = {state.document for state in states if state.status == "done"}
    pending = (each for each in analyses if each.status == "processing")
    return [*states, *(each for each in pending if each.document.subject in read)]


def results_in(states: list[State]) -> list[Json]:
    return [state.entry for state in states if state.status == "done"]


@dataclass(frozen=True)
class Version:
    """Names the content of a listing, and tells without a scan whether it is still current."""

    digest: str
    stamp: FolderVersion
    running: tuple[Document, ...]

    @classmethod
    def scan(cls, folder: Folder) -> tuple[Self, list[State]]:
        stamp = FolderVersion.take(folder)
        states = _with_analyses(folder)
        digest = hashlib.sha256(to_json([state.entry for state in states])).hexdigest()[:32]
        running = (state.document for state in states if state.entry.get("stage") == "running")
        return cls(digest, stamp, tuple(running)), states

    def is_current(self) -> bool:
        # An owner that is killed changes no file.
        owners_live = all(locks.is_held(document.owner_lock) for document in self.running)
        return owners_live and self.stamp.is_current()
