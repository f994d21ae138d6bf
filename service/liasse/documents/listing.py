"""A folder's documents, each in exactly one state."""

import hashlib
import sys
from dataclasses import dataclass
from typing import Self

from pydantic_core import to_json

from liasse.documents.states import DocumentState, document_state
from liasse.models.result import Pending, ResultSummary
from liasse.queue.states import job_state
from liasse.store import locks
from liasse.store.callers import Caller
from liasse.store.changes import ClientVersion
from liasse.store.dismissals import dismissals_in
from liasse.store.folders import description_of
from liasse.store.order import positions_in
from liasse.store.paths import Document, Folder, JobFiles


def list_states(folder: Folder) -> list[DocumentState]:
    """Summaries in the order that people gave, then of arrival: new uploads disturb no paging."""
    found: dict[Document, DocumentState | None] = {}
    unseen = folder.documents() if folder.exists() else []
    while unseen:
        found |= {document: document_state(document) for document in unseen}
        # A download that has ended meanwhile has left a document, which must be listed instead.
        vanished = any(found[document] is None for document in unseen) and folder.exists()
        unseen = [each for each in folder.documents() if each not in found] if vanished else []
    states = filter(None, found.values())
    positions = positions_in(folder)

    def place(state: DocumentState) -> tuple[int, str]:
        arrival = state.job.timestamp if state.job else ""
        return positions.get(state.document.hash, sys.maxsize), arrival

    return sorted(states, key=place)


def results_in(states: list[DocumentState]) -> list[ResultSummary]:
    return [state.result for state in states if state.result]


@dataclass(frozen=True)
class ListingVersion:
    """Names the content of a listing, and tells without a scan whether it is still current."""

    digest: str
    folder_version: ClientVersion
    running: tuple[JobFiles, ...]

    def is_current(self) -> bool:
        # An owner that is killed changes no file.
        owners_live = all(locks.is_held(files.owner_lock) for files in self.running)
        return owners_live and self.folder_version.is_current()


@dataclass(frozen=True)
class FolderScan:
    states: list[DocumentState]
    analyses: list[Pending]
    """Of documents that have been read."""
    version: ListingVersion

    @classmethod
    def of(cls, folder: Folder, caller: Caller) -> Self:
        folder_version = ClientVersion.take(folder, caller)
        # Their flags are read first: an analysis is written before its flag goes.
        flagged = {each: job_state(each) for each in folder.flagged() if each.is_analysis}
        states = list_states(folder)
        read = {state.document for state in states if isinstance(state.entry, ResultSummary)}
        analyses = {
            files: state.entry
            for files, state in flagged.items()
            if state and isinstance(state.entry, Pending) and files.document in read
        }
        entries = {state.document.job: state.entry for state in states} | analyses
        running = tuple(
            files
            for files, entry in entries.items()
            if isinstance(entry, Pending) and entry.stage == "running"
        )
        # Pollers ask for the checks when the listing changes, so it stands for their grounds too.
        elsewhere = [each.marks for each in folder_version.others]
        grounds = dismissals_in(folder), description_of(folder).client, elsewhere
        digest = hashlib.sha256(
            to_json([*entries.values(), grounds], bytes_mode="hex")
        ).hexdigest()[:32]
        return cls(states, [*analyses.values()], ListingVersion(digest, folder_version, running))
