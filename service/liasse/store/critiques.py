"""Texts sent for Claude's critique. Only who holds a job's id can reach it, and not for long."""

import re
import secrets
import time
from contextlib import suppress

from liasse.errors import LiasseError, bad_request
from liasse.store import errands
from liasse.store.files import DRAFT_NAME, names_in
from liasse.store.paths import DataDir, Document
from liasse.store.states import State, current_state

_ID = re.compile(r"[0-9a-f]{32}")


def enqueue(data: DataDir, title: str, content: str, *, truncated: bool) -> str:
    place = Document(data.critiques, secrets.token_hex(16))
    with data.critiques.changing():
        source = {"title": title, "content": content, "truncated": truncated}
        errands.owe(place, "critique", "critique", source)
    return place.hash


def state_of(data: DataDir, job_id: str, keep_seconds: float) -> State:
    if not _ID.fullmatch(job_id):
        raise bad_request("job_id must be the 32 characters that enqueue gave.")
    place = Document(data.critiques, job_id)
    _erase_if_expired(place, keep_seconds)
    if state := current_state(place, whole=True):
        return state
    raise LiasseError("not-found", "There is no such job, or it has expired. Send the text again.")


def erase_expired(data: DataDir, keep_seconds: float) -> None:
    names = [*names_in(data.critiques.uploads), *names_in(data.critiques.cache)]
    for job_id in filter(_ID.fullmatch, {name.partition(".")[0] for name in names}):
        _erase_if_expired(Document(data.critiques, job_id), keep_seconds)


def _has_expired(place: Document, keep_seconds: float) -> bool:
    if not place.flag.exists():
        for path in (place.result, place.error, place.request):
            with suppress(FileNotFoundError):
                return time.time() - path.stat().st_mtime > keep_seconds
    return False


def _erase_if_expired(place: Document, keep_seconds: float) -> None:
    if _has_expired(place, keep_seconds):
        with place.folder.changing():
            errands.erase(place, "expired")
            for directory in (place.folder.uploads, place.folder.cache):
                (directory / DRAFT_NAME).unlink(missing_ok=True)
