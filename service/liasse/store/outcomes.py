"""How a job ends: with `<hash>.json` or with `<hash>.error`."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic_core import to_json

from liasse import clock
from liasse.errors import LiasseError
from liasse.store.files import names_in, read_if_present, write_atomically
from liasse.store.paths import HASH_PATTERN, Document, Folder
from liasse.store.records import FORMAT_VERSION, Flag, Json, Request, json_object

_BULKY_KEYS = frozenset({"text", "pages", "entities"})
_COMMON_KEYS = {"jobId": str, "timestamp": str, "fileHash": str, "fileName": str}
_REQUIRED_KEYS: dict[str, dict[str, type]] = {
    "done": {**_COMMON_KEYS, "text": str, "pages": list, "entities": list},
    "error": {**_COMMON_KEYS, "error": dict},
}


def _heading(document: Document, request: Request, status: str) -> Json:
    return {
        "formatVersion": FORMAT_VERSION,
        "fileHash": document.hash,
        "folderHash": document.folder.hash,
        "fileName": request.file_name,
        "timestamp": clock.timestamp(),
        "status": status,
        "jobId": request.job_id,
        **({"source": request.source} if request.kind == "read" else {"kind": request.kind}),
        **({"url": request.source["url"]} if request.kind == "fetch" else {}),
    }


def failure(document: Document, request: Request, error: LiasseError) -> Json:
    reason = {"code": error.code, "message": error.message}
    return {**_heading(document, request, "error"), "error": reason}


def write_result(document: Document, request: Request, findings: Json) -> None:
    result = {**_heading(document, request, "done"), "options": request.options, **findings}
    write_atomically(document.result, to_json(result) + b"\n")
    document.error.unlink(missing_ok=True)


def write_error(document: Document, request: Request, error: LiasseError) -> None:
    write_atomically(document.error, to_json(failure(document, request, error)) + b"\n")
    if document.result.is_file():
        document.result.unlink()


def read_outcome(document: Document, job_id: str | None, *, whole: bool = False) -> Json | None:
    """The outcome of that job, or of any job if none is named. Another job's does not count."""
    for path, status in ((document.result, "done"), (document.error, "error")):
        outcome = _load(path, status) if whole else _summary(path, status)
        if outcome and job_id in {None, outcome["jobId"]}:
            return outcome
    return None


def result_versions(folder: Folder) -> dict[str, str]:
    """For each hash that has a result, a text that changes when the result does. Oldest first."""
    found = []
    for name in names_in(folder.cache):
        if name.endswith(".json") and HASH_PATTERN.fullmatch(name[:-5]):
            with suppress(FileNotFoundError):
                stat = os.stat(f"{folder.cache}/{name}")
                found.append((stat.st_mtime_ns, stat.st_size, name[:-5]))
    return {file_hash: f"{modified}-{size}" for modified, size, file_hash in sorted(found)}


def outcome_of_flag(document: Document, flag: Flag, *, whole: bool = False) -> Json | None:
    """The outcome that shows this flag's job to be finished, if there is one."""
    outcome = read_outcome(document, flag.job_id, whole=whole)
    if outcome is None and flag.id_is_derived:
        # Such a flag asks for "a reading": any that ended after it was written answers it.
        latest = read_outcome(document, None, whole=whole)
        if latest and latest["timestamp"] > flag.timestamp:
            return latest
    return outcome


def _load(path: Path, status: str) -> Json | None:
    outcome = json_object(read_if_present(path))
    is_critique = status == "done" and outcome.get("kind") == "critique"
    required = _COMMON_KEYS if is_critique else _REQUIRED_KEYS[status]
    sound = all(isinstance(outcome.get(key), kind) for key, kind in required.items())
    return outcome if sound and outcome.get("status") == status else None


def _summary(path: Path, status: str) -> Json | None:
    try:
        stat = path.stat()
    except FileNotFoundError:
        return None
    return _summary_of_version(path, status, (stat.st_ino, stat.st_size, stat.st_ctime_ns))


@lru_cache(maxsize=8192)
def _summary_of_version(path: Path, status: str, _version: tuple[int, ...]) -> Json | None:
    outcome = _load(path, status)
    return outcome and {key: value for key, value in outcome.items() if key not in _BULKY_KEYS}
