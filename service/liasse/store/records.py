"""What the small files hold. A garbled one never raises: each reader says what stands for it."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import from_json

from liasse import clock
from liasse.store.files import read_if_present, write_atomically
from liasse.store.paths import Document

FORMAT_VERSION = 1

Json = dict[str, Any]


def new_job_id() -> str:
    return secrets.token_hex(12)


class Record(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True, frozen=True
    )

    format_version: int = FORMAT_VERSION

    @classmethod
    def load(cls, path: Path) -> Self | None:
        try:
            return cls.model_validate_json(read_if_present(path) or b"")
        except ValidationError:
            return None

    def save(self, path: Path, *, durable: bool = True) -> None:
        write_atomically(path, self.model_dump_json().encode() + b"\n", durable=durable)


class Request(Record):
    """`<hash>.meta`: what was asked for, and which job is to answer it."""

    file_name: str
    timestamp: str
    job_id: str | None = None
    options: dict[str, str] = {}
    source: Json = {"kind": "upload"}
    """Where a document came from, or the whole input of another kind of job."""
    kind: str = "read"


class Flag(Record):
    """`<hash>.pending`: this job is owed."""

    file_hash: str
    folder_hash: str
    timestamp: str
    status: str = "processing"
    kind: str = "read"
    job_id: str
    host: str | None = Field(default=None, exclude_if=lambda host: host is None)
    """Lets a worker pass over the downloads of a host that is busy."""
    id_is_derived: bool = Field(default=False, exclude=True)

    @classmethod
    def fresh(cls, document: Document, job_id: str, request: Request | None) -> Self:
        return cls(
            kind=request.kind if request else "read",
            host=request.source.get("host") if request and request.kind != "read" else None,
            file_hash=document.subject.hash,
            folder_hash=document.folder.hash,
            timestamp=clock.timestamp(),
            job_id=job_id,
        )


class Progress(Record):
    """How far a job has come, kept apart so that its flag never changes."""

    job_id: str
    fruitless_attempts: int = 0
    postponements: int = 0
    not_before: float = 0
    pages_done: int = 0
    page_count: int | None = None


def json_object(content: bytes | None) -> Json:
    """The object that `content` holds, or an empty one if it holds none."""
    try:
        value = from_json(content or b"", allow_inf_nan=False)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def read_flag(document: Document) -> Flag | None:
    """Any file of that name is a flag. What it does not say comes from its name and its mtime."""
    try:
        with document.flag.open("rb") as file:
            content, modified = file.read(), os.fstat(file.fileno()).st_mtime
    except (FileNotFoundError, IsADirectoryError):
        return None
    written = json_object(content)
    timestamp = clock.timestamp(modified)
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        timestamp = clock.timestamp(clock.epoch_seconds(written["timestamp"]))
    job_id = written.get("jobId")
    named = isinstance(job_id, str) and job_id.isascii() and job_id.isprintable()
    derived = hashlib.sha256(content + str(modified).encode()).hexdigest()[:24]
    kind, host = written.get("kind"), written.get("host")
    return Flag(
        kind=kind if isinstance(kind, str) else "read",
        host=host if isinstance(host, str) else None,
        file_hash=document.subject.hash,
        folder_hash=document.folder.hash,
        timestamp=timestamp,
        job_id=str(job_id) if named else derived,
        id_is_derived=not named,
    )


def read_request(document: Document) -> Request | None:
    """An original whose request is missing or garbled is still a document, named by its hash."""
    if request := Request.load(document.request):
        return request
    if kind := document.stored_format():
        original = document.original(kind)
        with suppress(FileNotFoundError):
            arrived = clock.timestamp(original.stat().st_mtime)
            return Request(file_name=original.name, timestamp=arrived)
    return None


def has_input(document: Document) -> bool:
    request = Request.load(document.request)
    return bool(request and request.kind != "read") or document.stored_format() is not None


def read_progress(document: Document, job_id: str) -> Progress:
    progress = Progress.load(document.progress)
    return progress if progress and progress.job_id == job_id else Progress(job_id=job_id)


def read_password(document: Document) -> str | None:
    content = read_if_present(document.password)
    return content.decode(errors="replace") if content else None
