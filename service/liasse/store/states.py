"""The state of one document, derived from its files. Nothing else records it."""

import time
from dataclasses import dataclass
from typing import Literal

from liasse.errors import LiasseError
from liasse.store import locks
from liasse.store.answers import with_analysis
from liasse.store.corrections import corrected
from liasse.store.outcomes import failure, outcome_of_flag, read_outcome
from liasse.store.paths import Document
from liasse.store.records import Flag, Json, Request, read_flag, read_progress, read_request

_INTERRUPTED = LiasseError(
    "interrupted",
    "The job was interrupted, or its result was lost. Its input is safe: retry, or send it again.",
)


@dataclass(frozen=True)
class State:
    document: Document
    status: Literal["processing", "done", "error"]
    entry: Json
    """What the API shows: the pending entry, the result or the error."""
    request: Request | None
    """None for a flag whose upload is missing."""


def current_state(document: Document, *, whole: bool = False) -> State | None:
    """The state, or None if there is no such document. `whole` keeps a result's bulky keys."""
    if not document.folder.exists():
        return None
    if state := _recorded_state(document, whole):
        return state
    # Finding nothing may only mean that we looked between two steps of a change.
    with document.folder.locked():
        return state_under_lock(document, whole=whole)


def existing_state(document: Document, *, whole: bool = False) -> State:
    if state := current_state(document, whole=whole):
        return state
    raise no_such_document()


def no_such_document() -> LiasseError:
    return LiasseError("not-found", "This folder has no such document. Upload it first.")


def state_under_lock(document: Document, *, whole: bool = False) -> State | None:
    if state := _recorded_state(document, whole):
        return state
    if request := read_request(document):
        entry = failure(document, request, _INTERRUPTED) | {"timestamp": request.timestamp}
        return State(document, "error", entry, request)
    return None


def _recorded_state(document: Document, whole: bool) -> State | None:
    # The flag first: an outcome is written before its flag goes, so one of them is always seen.
    flag = read_flag(document)
    request = read_request(document)
    if flag:
        outcome = outcome_of_flag(document, flag, whole=whole) if request else None
        if outcome is None:
            return State(document, "processing", _pending_entry(document, flag, request), request)
    elif request:
        outcome = read_outcome(document, request.job_id, whole=whole)
    else:
        return None
    if outcome and outcome["status"] == "done" and "kind" not in outcome:
        outcome = corrected(document, with_analysis(document, outcome))
    return State(document, outcome["status"], outcome, request) if outcome else None


def _pending_entry(document: Document, flag: Flag, request: Request | None) -> Json:
    progress = read_progress(document, flag.job_id)
    idle = "waiting" if progress.not_before > time.time() else "queued"
    stage = "running" if locks.is_held(document.owner_lock) else idle
    return flag.model_dump() | {
        "fileName": request.file_name if request else None,
        "stage": stage if request else "waiting",
        "pagesDone": progress.pages_done,
        "pageCount": progress.page_count,
    }
