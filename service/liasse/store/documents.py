"""A document's original, and what it takes to open it."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from liasse.errors import LiasseError
from liasse.file_format import Format, InputFile
from liasse.models.job import Origin
from liasse.store.files import read_if_present, write_atomically
from liasse.store.jobs import read_job
from liasse.store.paths import Document
from liasse.store.records import DamagedFileError, name_in_data_directory


def original_of(document: Document) -> tuple[Path, Format]:
    if file_format := document.stored_format():
        return document.original(file_format), file_format
    raise LiasseError("not-found.original")


def intact_original_of(document: Document) -> tuple[Path, Format]:
    """Raises DamagedFileError unless it still holds the bytes that were sent."""
    path, file_format = original_of(document)
    try:
        stat = path.stat()
        found = _hash_of(path, (stat.st_ino, stat.st_size, stat.st_ctime_ns))
    except FileNotFoundError:
        raise LiasseError("not-found.original") from None
    if found != document.hash:
        job, file = read_job(document.job), name_in_data_directory(path)
        raise DamagedFileError(
            "damaged-file.original", name=job.file_name if job else path.name, file=file
        )
    return path, file_format


@lru_cache(maxsize=1024)  # Each page of a document asks.
def _hash_of(path: Path, _version: tuple[int, int, int]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def has_intact_original(document: Document) -> bool:
    try:
        intact_original_of(document)
    except LiasseError:
        return False
    return True


def open_original(document: Document) -> tuple[BinaryIO, Format]:
    path, file_format = intact_original_of(document)
    try:
        return path.open("rb"), file_format
    except FileNotFoundError:
        raise LiasseError("not-found.original") from None


def input_file_of(document: Document, *, for_new_reading: bool = False) -> InputFile:
    path, file_format = intact_original_of(document)
    job = read_job(document.job)
    content_type = job.arguments(Origin).content_type if job else None
    password = read_password(document, for_new_reading=for_new_reading)
    return InputFile(path, file_format, password, content_type)


def read_password(document: Document, *, for_new_reading: bool = False) -> str | None:
    staged = read_if_present(document.staged_password) if for_new_reading else None
    content = staged or read_if_present(document.password)
    return content.decode(errors="replace") if content else None


def save_password(document: Document, password: str) -> None:
    """A wrong one must not lock a document that has been read."""
    is_read = document.job.result.exists()
    write_atomically(document.staged_password if is_read else document.password, password.encode())
